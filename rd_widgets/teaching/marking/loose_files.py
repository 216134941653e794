"""Whose are the files that no platform and no folder gives to a pupil?"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rd_widgets.common.text import Message, quoted
from rd_widgets.teaching.marking.folders import PupilFolder
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.identity import (
    by_identity,
    claimed_name,
    clash,
    rivals,
    typed_name,
)
from rd_widgets.teaching.marking.names import agree, different_names, tidy, words
from rd_widgets.teaching.marking.pupil import Pupil, titles


def place_loose_files(
    files: Sequence[HandIn], nameless_folders: Sequence[PupilFolder], known: Sequence[Pupil]
) -> list[Pupil]:
    """Add to the known pupils what has their ids, and return a pupil for each of the rest."""
    found = _by_identity_and_claim(files, nameless_folders)
    pupils = list(_join_by_name([pupil for pupil in found if not _join_by_id(pupil, known)]))
    _note_similar_names(pupils, [*known, *pupils])
    return pupils


def _by_identity_and_claim(
    files: Sequence[HandIn], folders: Sequence[PupilFolder]
) -> Iterator[Pupil]:
    """A pupil for each identity, or more if its files were handed in under different names."""
    files = [
        *(f for f in files if not f.is_incidental),
        *(f for folder in folders for f in folder.files),
    ]
    doubtful = {folder.files[0]: folder.files for folder in folders if folder.is_doubtful}
    for group in by_identity(files, [folder.files for folder in folders]):
        claims = {file: claimed_name(file, bool(typed_name(group))) for file in group}
        names = different_names(claims.values())
        if len(names) < 2:
            pupils = [_named(group)]
        else:
            shares = defaultdict(list)
            for file, claim in claims.items():
                known = (name for name in names if agree(name, claim or file.typed_name))
                shares[claim if claim in names else next(known, "")].append(file)
            pupils = [_named(share, name) for name, share in shares.items()]
        for pupil in pupils:
            for folder in filter(None, map(doubtful.get, pupil.hand_ins)):
                pupil.notes.append(Message("hand_in.joined_by_folder", files=titles(folder)))
        yield from pupils


def _named(files: list[HandIn], label: str = "") -> Pupil:
    submitters = [file.submitter for file in files if file.submitter]
    work = [file for file in files if not file.is_incidental] or files
    label = label or max((each.name for each in submitters), key=len, default="")
    if not label and not typed_name(files):
        label = max(
            (file.outside_name for file in work if not file.is_incidental), default="", key=len
        )
    name = label or typed_name(files)
    pupil = Pupil(name or tidy(work[0].title), files, label=label)
    if not name and not all(file.problem for file in work):
        pupil.notes.append(Message("hand_in.no_name"))
    pupil.note_names_unlike(name)
    for file in files:
        claim = claimed_name(file, has_typed_name=True)
        if claim and not any(agree(claim, each) for each in pupil.names):
            note = Message("hand_in.named_by_content", file=file.title, name=quoted(name))
            pupil.notes.append(note)
    return pupil


def _join_by_id(loose: Pupil, pupils: Sequence[Pupil]) -> bool:
    """Add loose files to the one pupil who has their id, unless they are named for another."""
    owners = [pupil for pupil in pupils if pupil.ids & loose.ids]
    claims = filter(None, (claimed_name(file, has_typed_name=True) for file in loose.hand_ins))
    if len(owners) != 1 or not all(agree(claim, owners[0].name) for claim in claims):
        return False
    loose.notes = [note for note in loose.notes if note.id != "hand_in.no_name"]
    owners[0].add(loose)
    if loose.names and not any(agree(name, owners[0].name) for name in loose.names):
        owners[0].note_names_unlike(owners[0].name)
    return True


def _join_by_name(pupils: Sequence[Pupil]) -> Iterator[Pupil]:
    """Loose files with one name make one row, unless two of them look like different people's."""
    named: dict[object, list[Pupil]] = defaultdict(list)
    for pupil in sorted(pupils, key=lambda pupil: not typed_name(pupil.hand_ins)):
        named[words(pupil.name) if pupil.names else pupil].append(pupil)
    for first, *others in named.values():
        files = [file for pupil in (first, *others) for file in pupil.hand_ins]
        if any(clash(*pair) for pair in rivals(files)) and others:
            yield from (first, *others)
            continue
        is_sure = all(file.submitter for file in files) and not any(rivals(files))
        is_one_file = len({file.title for file in files}) == 1
        for other in others:
            first.add(other)
        if others and not (is_sure or is_one_file):
            first.notes.append(Message("hand_in.joined_by_name", files=titles(files)))
        yield first


def _note_similar_names(unplaced: Iterable[Pupil], pupils: Sequence[Pupil]) -> None:
    for pupil in (each for each in unplaced if each.names):
        similar = [
            quoted(other.name)
            for other in pupils
            if words(other.name) != words(pupil.name)
            and any(agree(pupil.name, name) for name in other.names[:1])
        ]
        if similar:
            pupil.notes.append(Message("hand_in.similar_name", names=similar))
