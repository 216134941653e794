"""`prove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rd_widgets.common.errors import RiverError
from rd_widgets.common.files import is_page_name, read_text, write_text
from rd_widgets.common.text import Message, say
from rd_widgets.common.text.user_text import printable

if TYPE_CHECKING:
    from rd_widgets.learning.courses.model import Course
    from rd_widgets.learning.exercises.exercise import Exercise

commands = typer.Typer()


@commands.command(help=say("help.prove"))
def prove(
    course: Annotated[str, typer.Argument(help=say("help.prove_course"))],
    names: Annotated[list[str] | None, typer.Argument(help=say("help.prove_names"))] = None,
    pictures: Annotated[Path | None, typer.Option(help=say("help.prove_pictures"))] = None,
    program: Annotated[Path | None, typer.Option(help=say("help.prove_program"))] = None,
) -> None:
    from rd_widgets.learning.course_files.folder import FolderFiles
    from rd_widgets.learning.courses.bundled import load_course
    from rd_widgets.learning.courses.course_file import is_copy
    from rd_widgets.teaching import translations
    from rd_widgets.teaching.authoring.proof_sheet import proof_sheet
    from rd_widgets.teaching.authoring.review import left_out_files

    if pictures and not is_page_name(pictures):
        raise RiverError(Message("cli.needs_html", path=pictures))
    loaded = load_course(course)
    if is_copy(loaded.folder) and not program:
        raise RiverError(Message("authoring.is_a_copy", folder=course))
    chosen = loaded.chosen(names or ())
    results = [_mark(each, program) if program else _report(loaded, each) for each in chosen]
    for warning in left_out_files(FolderFiles(loaded.folder)) if loaded.folder else ():
        print(printable(say("handout.warning", warning=warning)))
    faults = translations.faults_in(loaded.folder) if loaded.folder and not names else []
    for fault in faults:
        print(printable(str(fault)))
    if pictures:
        write_text(pictures, proof_sheet(chosen), overwrite=True)
    raise typer.Exit(0 if all(results) and not faults else 1)


def _mark(exercise: "Exercise", program: Path) -> bool:
    verdict = exercise.mark_text(read_text(program))
    print(printable(f"{exercise.name}: {verdict.message}"))
    return verdict.passed


def _report(course: "Course", exercise: "Exercise") -> bool:
    from rd_widgets.teaching.authoring.review import review

    faults, warnings = review(exercise, course, strict=True)
    notes = [*faults, *(Message("handout.warning", warning=each) for each in warnings)]
    is_sound = not faults
    if is_sound and exercise.starter and exercise.answer and exercise.kind != "written":
        verdict = exercise.mark_text(exercise.starter)
        notes.append(Message("proof.starter_gets", verdict=verdict.reason))
    id = "proof.sound" if is_sound else "proof.faulty"
    print(say(id, name=exercise.name, kind=exercise.kind, tier=exercise.tier))
    for note in notes:
        print("   ", printable(str(note)))
    return is_sound
