"""Sorting the files into submissions, each of which is one pupil's or one group's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rd_widgets.common.text import Message, quoted
from rd_widgets.teaching.marking import platforms
from rd_widgets.teaching.marking.folders import Folders, KnownAs
from rd_widgets.teaching.marking.hand_ins import HandIn, Naming, Sender, Submission, ids_of, titles


def sort_into_submissions(
    files: Sequence[HandIn], root: str, known_as: KnownAs
) -> Iterator[Submission]:
    """By platform, then by a form's row, then by folder. `root` is the marked folder's name."""
    sent: dict[Sender, list[HandIn]] = defaultdict(list)
    for sender, some in platforms.submissions(files, root):
        sent[sender] += some
    placed = {file for some in sent.values() for file in some}
    for file in files:
        if file.place and file.sender and file not in placed:
            sent[file.sender._replace(key="" if file.sender.account else file.title)].append(file)
            placed.add(file)
    found = [Submission(sender, some) for sender, some in sent.items()]
    found += Folders([file for file in files if file not in placed], known_as).submissions()
    for submission in found:
        yield from _with_strangers_apart(submission, known_as)


def _with_strangers_apart(submission: Submission, known_as: KnownAs) -> Iterator[Submission]:
    """Beside a pupil's own work, a file with a classmate's name and id is the classmate's."""
    sender, files = submission.sender, submission.files
    pupil = known_as(sender.name) if sender.naming is not Naming.TEACHER else ()
    own = [file for file in files if pupil and known_as(file.typed_name) == pupil]
    own_ids, others = ids_of(own), defaultdict(list)
    for file in files if own else ():
        if known_as(file.typed_name) not in (pupil, ()) and not ids_of([file]) & own_ids:
            others[file.typed_name].append(file)
    notes = list(submission.notes)
    for name, some in others.items():
        note = Message("hand_in.stranger", files=titles(some), name=quoted(name), pupil=sender.name)
        notes.append(note)
        yield Submission(Sender("", Naming.FILE), some, [note])
    apart = {file for some in others.values() for file in some}
    yield Submission(sender, [file for file in files if file not in apart], notes)
