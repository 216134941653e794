# The one list of the public names. Editors and type checkers read it, and so does `__init__.py`.
# Give each name an import of its own, written `name as name`, or they will miss it.

from rd_widgets import bots as bots
from rd_widgets import graphs as graphs
from rd_widgets.bots.tournament import tournament as tournament
from rd_widgets.common.errors import ProgramError as ProgramError
from rd_widgets.common.errors import PuzzleError as PuzzleError
from rd_widgets.common.errors import RiverError as RiverError
from rd_widgets.learning.courses.bundled import load_course as load_course
from rd_widgets.learning.courses.bundled import look as look
from rd_widgets.puzzles.catalogue import load_puzzle as load_puzzle
from rd_widgets.puzzles.catalogue import puzzle_names as puzzle_names
from rd_widgets.puzzles.solver import NotKnownError as NotKnownError
from rd_widgets.puzzles.solver import generate as generate
from rd_widgets.puzzles.solver import hints as hints
from rd_widgets.puzzles.solver import solve as solve
from rd_widgets.rules.cards import dragon as dragon
from rd_widgets.rules.cards import jump as jump
from rd_widgets.rules.cards import move as move
from rd_widgets.rules.cards import move2 as move2
from rd_widgets.rules.cards import plank as plank
from rd_widgets.rules.cards import plank2 as plank2
from rd_widgets.rules.cards import remove as remove
from rd_widgets.rules.cards import stone as stone
from rd_widgets.rules.cards import stone2 as stone2
from rd_widgets.teaching.authoring.handing_out import handout as handout
from rd_widgets.teaching.authoring.starting import new_course as new_course
from rd_widgets.teaching.marking.grading import grade as grade
from rd_widgets.teaching.worksheet.printing import make_worksheet as make_worksheet
from rd_widgets.widgets.checks.calls import any_one_dragon as any_one_dragon
from rd_widgets.widgets.checks.calls import attempts as attempts
from rd_widgets.widgets.checks.calls import check as check
from rd_widgets.widgets.checks.calls import exercise as exercise
from rd_widgets.widgets.checks.calls import watch as watch
from rd_widgets.widgets.checks.calls import whoever_starts as whoever_starts
from rd_widgets.widgets.joining.calls import join as join
from rd_widgets.widgets.maker.panel import make_mission as make_mission
from rd_widgets.widgets.missions.calls import free_play as free_play
from rd_widgets.widgets.opening import daily as daily
from rd_widgets.widgets.opening import game as game
from rd_widgets.widgets.opening import my_work as my_work
from rd_widgets.widgets.opening import play as play
from rd_widgets.widgets.opening import sandbox as sandbox
from rd_widgets.widgets.what_if.calls import what_if_games as what_if_games
from rd_widgets.widgets.what_if.calls import what_if_par as what_if_par
from rd_widgets.widgets.what_if.calls import what_if_program as what_if_program

__version__: str
