"""River Dragons in Jupyter: a board game that teaches programming.

Start with these two lines in a notebook:

    import rd_widgets as rd
    rd.play()

To learn about one name, ask for it: help(rd.solve). Every example needs the first line above.

Play, in a notebook
    rd.play              a puzzle, or a course such as "first-python"
    rd.daily             a new puzzle for each day
    rd.game              the whole game, with people and bots
    rd.free_play         try any code on a river
    rd.sandbox           move pieces freely, and make your own puzzle
    rd.my_work           save your work, or get it back
    rd.join              sign in to your class, and send your work to your teacher

Cards
    rd.stone, rd.stone2  put down one stone, or two
    rd.plank, rd.plank2  lay one plank, or two
    rd.move, rd.move2    take one step, or up to two
    rd.jump              jump over a pawn
    rd.remove            take away a plank or a stone
    rd.dragon            cancel a rival's card

Lessons
    rd.check             check your answer, and save it
    rd.exercise          open an exercise that you answer in a widget
    rd.attempts          list your earlier attempts at an exercise
    rd.look              look at a river before you play
    rd.watch             watch your plan on a river
    rd.whoever_starts    does your plan work when a rival starts?
    rd.any_one_dragon    does your plan work when a dragon cancels one card?

Puzzles in Python
    rd.puzzle_names      the names of all the puzzles
    rd.load_puzzle       get a puzzle, and run programs on it
    rd.hints             get hints, one at a time
    rd.solve             find a shortest program
    rd.generate          make new puzzles
    rd.graphs            find ways across a river: help(rd.graphs)

Bots
    rd.bots              write a bot, and play one game: help(rd.bots)
    rd.tournament        let bots play many games

What if the rules were different?
    rd.what_if_program   does the same program still work?
    rd.what_if_par       does a puzzle need more cards, or fewer?
    rd.what_if_games     does the same bot still win?

For teachers
    rd.load_course       get a course and its exercises
    rd.new_course        start your own course
    rd.make_mission      make or change an exercise in it
    rd.handout           write the pupils' copy
    rd.make_worksheet    write pages to print
    rd.grade             mark a class's work

Errors
    rd.RiverError        any bad input. The three below are kinds of it.
    rd.PuzzleError       a puzzle's name, file or share code is wrong
    rd.ProgramError      a program is written wrongly
    rd.NotKnownError     a search stopped before it had the answer

Only these names are public. The other packages, which Python lists below, may change.
"""

from rd_widgets.common.hidden_libraries import put_libraries_first

put_libraries_first()

from rd_widgets.common.public_names import public_name as __getattr__  # noqa: E402, F401
from rd_widgets.common.public_names import public_names as __dir__  # noqa: E402, F401
