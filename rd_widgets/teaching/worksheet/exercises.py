"""A course's exercise on paper, and its part of the key."""

import math
from collections.abc import Collection, Iterator, Sequence

from markupsafe import Markup

from rd_widgets.common.markup import html, tag
from rd_widgets.common.text import Message, Wording, sentences
from rd_widgets.drawing.svg import position_svg
from rd_widgets.drawing.theme import PAPER, colour_label
from rd_widgets.learning.courses.briefs import markdown_html
from rd_widgets.learning.courses.exercise import Exercise
from rd_widgets.learning.courses.folder_functions import FolderFunction, FolderPlan
from rd_widgets.learning.courses.missions import Mission, OrderMission, code_lines
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.courses.predictions import Prediction
from rd_widgets.learning.courses.questions import FolderPrediction
from rd_widgets.learning.missions.constructs import constructs_in
from rd_widgets.learning.missions.river import MissionRiver
from rd_widgets.learning.missions.river_art import river_svg, tight_box
from rd_widgets.learning.missions.vocabulary import VOCABULARY
from rd_widgets.rules.geometry import PLANK_NUMBERS
from rd_widgets.rules.names import is_span
from rd_widgets.teaching.worksheet.puzzles import slot_table

_LARGEST_SCALE = 1.35  # pixels to each unit of the board
_PAGE_WIDTH, _RIVERS_AREA = 695, 140_000  # in pixels
_LINES_AT_A_TIME = 3  # so that the room for an answer does not give away its length
_PROSE_LINES = 4


def exercise_section(heading: str, course: Course, exercise: Exercise) -> Markup:
    brief = markdown_html(exercise.brief, course.folder)
    parts: Iterator[object] | Sequence[object]
    match exercise:
        case Mission():
            parts = _mission(exercise)
        case Prediction():
            brief = html() if exercise.brief == exercise.question else brief
            parts = _prediction(exercise, course)
        case FolderFunction():
            parts = _examples(exercise), _room_for_code(exercise)
        case FolderPlan():
            parts = _rivers(exercise.river_set.seen, VOCABULARY), _room_for_code(exercise)
        case _:
            parts = tag("p", exercise.starter) if exercise.is_text else None, _ruled(_PROSE_LINES)
    return tag("section", tag("h2", heading), tag("div", brief, css="task"), *parts)


def exercise_answer(heading: str, exercise: Exercise) -> tuple[Markup, Wording | None]:
    """Its part of the key, and what is wrong with that, if anything is."""
    fault: Wording | None = None
    parts: list[object] = []
    if isinstance(exercise, Prediction):
        verdicts = {words: exercise.mark(id) for id, words in exercise.options.items()}
        right = [
            html(tag("b", words), tag("div", v.reason)) for words, v in verdicts.items() if v.passed
        ]
        parts, fault = [*right], None if right else verdicts.popitem()[1].reason
    elif exercise.answer is None:
        fault = None if exercise.kind == "written" else Message("worksheet.no_model")
        parts = [] if fault else [tag("p", Message("worksheet.no_model"))]
    elif exercise.kind == "written":
        parts = [tag("p", exercise.answer)]
    else:
        parts = [tag("pre", exercise.answer)]
        if not (verdict := exercise.mark(exercise.answer)):
            fault = Message("proof.answer_fails", cause=verdict.reason)
        elif isinstance(exercise, Mission) and exercise.goal.prints:
            parts = [tag("div", *parts, _outputs(exercise), css="halves")]
    return tag("section", tag("h2", heading), *parts, fault and tag("p", fault, css="none")), fault


def _mission(mission: Mission) -> Iterator[object]:
    count = len(mission.rivers)
    is_order = isinstance(mission, OrderMission)
    demands = sentences(
        Message("worksheet.put_in_order") if is_order else None,
        Message("worksheet.one_program") if count > 1 and not is_order else None,
        *mission.goal.demands(),
    )
    yield tag("p", tag("b", demands))
    if mission.has_board:
        yield _rivers(mission.rivers, mission.offered)
    else:
        yield tag("p", sentences(*_variables(mission.rivers[0])))
    if is_order:
        lines = mission.lines_to_order()
        shuffled = tag("ol", *(tag("li", tag("code", line)) for line in lines), css="lines")
        yield tag("div", shuffled, _ruled(len(lines), "indented"), css="halves")
        return
    if mission.has_board and mission.offered:
        calls = [f"{name}()" for name in mission.offered]
        yield tag("p", Message("worksheet.commands", commands=", ".join(calls)), css="small")
    yield _room_for_code(mission)


def _prediction(prediction: Prediction, course: Course) -> Iterator[object]:
    code = tag("pre", prediction.code) if prediction.code else None
    if isinstance(prediction, FolderPrediction) and (river := prediction.mission_river):
        picture = _rivers([river], {*constructs_in(prediction.code), "plank"})
        yield tag("div", code, picture, css="halves") if code else picture
    elif puzzle := prediction.puzzle:
        picture = Markup(position_svg(puzzle.position, width=380, scenery=PAPER))
        yield tag("div", tag("figure", picture), css="rivers")
        yield slot_table(puzzle, prediction.program) if prediction.program else code
    else:
        yield code
    yield tag("div", markdown_html(prediction.question, course.folder), css="task")
    yield tag("ul", *(tag("li", words) for words in prediction.options.values()), css="options")
    yield tag("p", Message("worksheet.why"), css="small")
    yield _ruled(1)


def _rivers(rivers: Sequence[MissionRiver], offered: Collection[str]) -> Markup:
    """All are at one scale, so that a longer river looks longer."""
    boxes = [tight_box(river) for river in rivers]
    fitting_a_row = _PAGE_WIDTH / max(box.width for box in boxes)
    fitting_the_page = math.sqrt(_RIVERS_AREA / sum(box.width * box.height for box in boxes))
    scale = min(_LARGEST_SCALE, fitting_a_row, fitting_the_page)
    figures = []
    for number, river in enumerate(rivers, 1):
        label = tag("b", Message("worksheet.river", number=number), " ")
        notes = sentences(*_variables(river), *_unpictured(river, offered))
        caption = tag("figcaption", label if len(rivers) > 1 else None, notes)
        figures.append(tag("figure", Markup(river_svg(river, offered, scale, PAPER)), caption))
    return tag("div", *figures, css="rivers")


def _variables(river: MissionRiver) -> Iterator[Wording]:
    return (tag("code", f"{name} = {value!r}") for name, value in river.variables.items())


def _unpictured(river: MissionRiver, offered: Collection[str]) -> Iterator[Message]:
    """What a pupil at a screen would find out by running a program."""
    puzzle = river.puzzle
    reserve = puzzle.position.reserves[puzzle.you]
    if "plank" in offered and tuple(reserve) != tuple(PLANK_NUMBERS):
        id = "worksheet.reserve" if reserve else "worksheet.no_reserve"
        yield Message(id, numbers=reserve)
    for colour, script in puzzle.scripts.items():
        if any(card.name == "dragon" for card in script.cards):
            yield Message("worksheet.dragons")
        elif is_span(puzzle.position.pawns[colour]):
            yield Message("worksheet.moving_rival", player=colour_label(colour))


def _examples(function: FolderFunction) -> Markup:
    calls = (f"{function.name}({', '.join(map(repr, case))})" for case in function.cases)
    values = function.expected_values(function.cases)
    examples = (
        Message("worksheet.example", call=tag("code", call), value=tag("code", repr(value)))
        for call, value in zip(calls, values, strict=True)
    )
    return tag("div", tag("ul", *(tag("li", each) for each in examples)), css="task")


def _room_for_code(exercise: Exercise) -> Markup:
    longest = max(len(code_lines(text or "")) for text in (exercise.answer, exercise.starter))
    room = _ruled(math.ceil((longest + 1) / _LINES_AT_A_TIME) * _LINES_AT_A_TIME, "indented")
    if not exercise.starter:
        return room
    start = tag("p", Message("worksheet.start_from"), css="small"), tag("pre", exercise.starter)
    return tag("div", tag("div", *start), room, css="halves")


def _ruled(lines: int, css: str = "") -> Markup:
    return tag("div", *[tag("div")] * lines, css=f"ruled {css}")


def _outputs(mission: Mission) -> Markup:
    rows = (
        tag(
            "p",
            Message("worksheet.prints", number=number),
            " ",
            tag("code", " ⏎ ".join(mission.expected_output(river).splitlines())),
        )
        for number, river in enumerate(mission.rivers, 1)
    )
    return tag("div", *rows, css="small")
