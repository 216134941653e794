"""Every limit on sizes and rates. docs/server.md states the chief ones."""

from rd_widgets.teaching.marking.roster import MOST_ROSTER_BYTES

MEGABYTE = 1024 * 1024

CALL_BYTES = MEGABYTE  # of a call that has no limit of its own below
WORK_BYTES = 16 * MEGABYTE  # of all one pupil's work
SENDING_BYTES = 24 * MEGABYTE  # which that may come to as a text in JSON
COURSE_BYTES = 32 * MEGABYTE  # unpacked too
HAND_INS_BYTES = 128 * MEGABYTE
ROSTER_BYTES = MOST_ROSTER_BYTES
FILE_BYTES = 2 * MEGABYTE  # of a pupil's own
ALL_FILES_BYTES = 10 * MEGABYTE

PUPILS = 500  # in a class
GROUP_LETTERS = 60
TITLE_LETTERS = 100
COMMENT_LETTERS = 5000
KEY_LETTERS = 300
EXERCISES = 3000  # that one pupil has worked on
FILES = 100  # of a pupil's own
COURSE_FILES = 3000
QUESTIONS = 50  # in a test
EXTRA_MINUTES = 600

EXAMPLE_SECONDS = 2  # of work, for a program that is run on the projector
QUESTION_MINUTES = 60
QUESTION_CODE_LETTERS = 1000

CONTESTS = 50  # in a class
CONTEST_ENTRIES = 60  # in one. Bots then play 3540 games.
RIVERS_EACH = 5  # that count
PICTURE_LETTERS = 1000

GAME_TABLES = 20  # in a class, or for guests
GAME_ROUNDS = 60
TABLE_VISITORS = 100  # whose calls wait at one table, in one process
SEAT_CHANGES_A_MINUTE = 60  # at one table
AWAY_SECONDS = 25  # with no call from a seat, before the others may give it to a bot
SLOW_SECONDS = 120  # or with no move from it

SENDINGS_A_MINUTE = 600  # by one pupil
FREE_GUESSES = 20  # from one address, before each sign-in from there is slowed
TOKENS = 50  # for one person. The oldest are signed out.
