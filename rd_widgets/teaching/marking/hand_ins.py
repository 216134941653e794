"""Reading what pupils hand in: every file in a folder or a zip, by what it holds, not its name."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath

from rd_widgets.common.errors import RiverError
from rd_widgets.common.text import Message, Wording, quoted, say
from rd_widgets.learning.courses.model import Course
from rd_widgets.learning.work.record import Progress
from rd_widgets.teaching.marking import documents, forms, own_files, platforms, saved_notebooks
from rd_widgets.teaching.marking.handed_files import HandedFile, handed_files, safe_path, unzipped
from rd_widgets.teaching.marking.names import name_in, tidy
from rd_widgets.teaching.marking.notebooks import Answers, answers_in, notebook_answers
from rd_widgets.teaching.marking.pasted_codes import progress_in
from rd_widgets.teaching.marking.platforms import Submitter

MAX_BYTES = 32 * 1024 * 1024  # of one file in memory; a notebook's outputs do not count


@dataclass(frozen=True, eq=False)
class HandIn:
    """One piece of work: some progress, a notebook's answers, or why a file cannot be read."""

    path: PurePosixPath  # from the marked folder, and on through any zip
    progress: Progress = field(default_factory=Progress)  # of a notebook, only its owner
    answers: Answers = field(default_factory=dict)
    problem: Wording = ""
    notes: tuple[Message, ...] = ()
    place: Wording = ""  # in a file that has the work of several pupils
    submitter: Submitter | None = None
    is_incidental: bool = False  # it came along with the work, as a receipt or a checkpoint does

    @property
    def title(self) -> str:
        """Where it is, for the teacher to find it."""
        path = str(self.path)
        return say("hand_in.place_in_file", file=path, place=self.place) if self.place else path

    @property
    def has_work(self) -> bool:
        return bool(self.answers) or self.progress.has_work

    @property
    def typed_name(self) -> str:
        return tidy(self.progress.name)

    @property
    def outside_name(self) -> str:
        """The name that a form or the file's own name gives it."""
        if self.submitter:
            return self.submitter.name
        return "" if self.place or own_files.why_set_aside(self.path) else name_in(self.path.stem)


def read_hand_ins(source: Path, course: Course) -> list[HandIn]:
    """The hand-ins in a folder and its subfolders, in a zip, or in one file."""
    hand_ins = [each for file in handed_files(source) for each in _read(course, file)]
    paths = {each.path for each in hand_ins}
    hand_ins = [
        HandIn(each.path, is_incidental=True) if _came_with_the_course(each, paths) else each
        for each in hand_ins
    ]
    return _with_submitters(hand_ins, PurePosixPath(source.resolve().stem or "_"))


def _came_with_the_course(file: HandIn, paths: set[PurePosixPath]) -> bool:
    if not file.has_work and own_files.is_part_of_a_copy(file.path, paths):
        return True
    is_unused = not (file.has_work or file.problem)
    return is_unused and own_files.course_folder_of(file.path, paths) is not None


def _with_submitters(hand_ins: Sequence[HandIn], root: PurePosixPath) -> list[HandIn]:
    """The name of the marked folder is part of a platform's layout, as `submitted` is."""
    paths = {root / each.path for each in hand_ins}
    paths -= platforms.nbgrader_copies(paths)
    receipts = {root / each.path: each.submitter for each in hand_ins if each.submitter}
    found = platforms.submitters(paths, receipts)

    def submitter(file: HandIn) -> Submitter | None:
        by_path = found.get(root / file.path)
        return by_path if by_path and (by_path.key or not file.place) else file.submitter

    return [replace(f, submitter=submitter(f)) for f in hand_ins if root / f.path in paths]


def _read(course: Course, file: HandedFile) -> list[HandIn]:
    if file.is_litter:
        return [HandIn(file.path, is_incidental=True)]
    if problem := file.problem or own_files.why_set_aside(file.path):
        return [HandIn(file.path, problem=problem)]
    try:
        return _understand(course, file.path, _content(file))
    except RiverError as error:
        return [HandIn(file.path, problem=error.reason)]


def _content(file: HandedFile) -> bytes:
    chunks = file.chunks()
    raw = _up_to_the_limit(chunks)
    if len(raw) <= MAX_BYTES:
        return raw
    if not saved_notebooks.is_notebook(raw[:200].decode("utf-8-sig", errors="replace")):
        raise RiverError(Message("hand_in.too_big", megabytes=MAX_BYTES >> 20))
    raw = _up_to_the_limit(saved_notebooks.without_outputs(chain([raw], chunks)))
    if len(raw) > MAX_BYTES:
        raise RiverError(Message("hand_in.notebook_too_big", megabytes=MAX_BYTES >> 20))
    return raw


def _up_to_the_limit(chunks: Iterable[bytes]) -> bytes:
    kept = io.BytesIO()
    for chunk in chunks:
        kept.write(chunk)
        if kept.tell() > MAX_BYTES:
            break
    return kept.getvalue()


def _understand(course: Course, path: PurePosixPath, raw: bytes) -> list[HandIn]:
    suffix, text = path.suffix.casefold(), documents.text_of(raw)
    if saved_notebooks.is_notebook(text):
        return _notebook(course, path, text)
    if own_files.is_earlier_marking(text):
        return []
    if suffix == ".eml":
        return _mail(course, path, raw)
    if suffix in (".csv", ".tsv", ".xlsx"):
        responses = forms.in_workbook(raw) if suffix == ".xlsx" else forms.in_csv(text)
        if responses:
            return [each for response in responses for each in _response(path, response)]
    found = _pasted(path, text)
    if suffix == ".py" and (answers := answers_in(course, saved_notebooks.script_cells(text))):
        return [HandIn(path, answers=answers), *found]
    if pupil := platforms.receipt(path, text):
        return [HandIn(path, submitter=pupil, is_incidental=True), *found]
    return found or [_without_work(path, raw, text)]


def _notebook(course: Course, path: PurePosixPath, text: str) -> list[HandIn]:
    if own_files.is_teachers_notebook(path):
        if own_files.has_bundled_code(path, text):
            return [HandIn(path)]
        raise RiverError(Message("hand_in.teachers_notebook"))
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError):
        raise RiverError(Message("hand_in.damaged_notebook")) from None
    owner, *others = saved_notebooks.owners(notebook) or [Progress()]
    file = HandIn(path, owner)
    if others:
        note = Message(
            "hand_in.several_owners", file=path.name, owner=_who(owner), others=map(_who, others)
        )
        file = replace(file, notes=(note,))
    try:
        file = replace(file, answers=notebook_answers(course, notebook))
    except RiverError as error:
        file = replace(file, problem=error.reason)
    return [file, *_pasted(path, saved_notebooks.typed_text(notebook))]


def _who(owner: Progress) -> Message:
    return quoted(owner.name) if owner.name else Message("hand_in.nameless_pupil")


def _pasted(path: PurePosixPath, text: str) -> list[HandIn]:
    found = progress_in(text)
    ids = [each.ids for each in found if isinstance(each, Progress)]
    is_one_pupils = len(ids) < 2 or bool(frozenset.intersection(*ids))
    return [
        _hand_in(path, each, "" if is_one_pupils else Message("hand_in.nth_code", number=number))
        for number, each in enumerate(found, 1)
    ]


def _response(path: PurePosixPath, response: forms.Response) -> Iterator[HandIn]:
    place = Message("hand_in.nth_row", number=response.row)
    for each in progress_in(response.text) or [Message("hand_in.no_code_in_row")]:
        yield replace(_hand_in(path, each, place), submitter=response.submitter)


def _hand_in(path: PurePosixPath, found: Progress | Wording, place: Wording) -> HandIn:
    if isinstance(found, Progress):
        return HandIn(path, found, place=place)
    return HandIn(path, problem=found, place=place)


def _mail(course: Course, path: PurePosixPath, raw: bytes) -> list[HandIn]:
    """An attachment is read as if the mail were its folder."""
    parts = list(documents.mail_parts(raw))
    found = _pasted(path, "\n,".join(documents.text_of(part) for name, part in parts if not name))
    attached = (HandedFile(path / safe_path(n), partial(io.BytesIO, p)) for n, p in parts if n)
    for file in chain.from_iterable(map(unzipped, attached)):
        if file.path.suffix.casefold() == ".eml":  # mail in mail could go on for ever
            found.append(HandIn(file.path, problem=Message("hand_in.other_kind")))
        else:
            found += _read(course, file)
    return found or [HandIn(path, problem=Message("hand_in.other_kind"))]


def _without_work(path: PurePosixPath, raw: bytes, text: str) -> HandIn:
    plain_text = documents.without_markup(text)
    if own_files.is_bundled_text(text) or platforms.is_platform_file(path, plain_text):
        return HandIn(path, is_incidental=True)
    if not raw.strip():
        return HandIn(path, problem=Message("hand_in.empty"))
    if path.suffix.casefold() == ".py":
        return HandIn(path, problem=Message("hand_in.script_without_answers"))
    return HandIn(path, problem=Message("hand_in.other_kind"))
