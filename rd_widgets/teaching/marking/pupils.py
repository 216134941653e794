"""Whose is each file? When in doubt, two rows and a note: a wrong merge would hide a pupil."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count

from rd_widgets.common.text import Message, quoted, say
from rd_widgets.common.text.user_text import alphabetical
from rd_widgets.teaching.marking.folders import PupilFolder, pupil_folders
from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.identity import by_identity, typed_name
from rd_widgets.teaching.marking.loose_files import place_loose_files
from rd_widgets.teaching.marking.names import agree, different_names, is_full_name, tidy, words
from rd_widgets.teaching.marking.platforms import Naming, is_not_turned_in
from rd_widgets.teaching.marking.pupil import Origin, Pupil, titles


def find_pupils(hand_ins: Iterable[HandIn]) -> list[Pupil]:
    """Files go by who submitted them, else by their folder, else by their ids, else by name."""
    submitted: dict[str, list[HandIn]] = defaultdict(list)
    in_forms, others = [], []
    for file in hand_ins:
        if file.submitter and file.submitter.key:
            submitted[file.submitter.key].append(file)
        elif file.submitter and file.place:
            in_forms.append(file)
        else:
            others.append(file)
    folders, loose = pupil_folders(others)
    pupils = [pupil for files in submitted.values() for pupil in _submitted(files)]
    pupils += [pupil for folder in folders if folder.name for pupil in _in_folder(folder)]
    pupils = _join_repeats(pupils)
    _name_strangers_by_place(pupils)
    pupils += place_loose_files([*in_forms, *loose], [f for f in folders if not f.name], pupils)
    _tell_apart(pupils)
    _note_shared_ids(pupils)
    for pupil in pupils:
        _note_files(pupil)
        _note_former_names(pupil)
    return sorted(pupils, key=lambda pupil: alphabetical(pupil.name))


def _submitted(files: list[HandIn]) -> Iterator[Pupil]:
    submitters = [file.submitter for file in files if file.submitter]
    submitter = min(submitters, key=lambda each: each.naming is Naming.USERNAME)
    pupil = Pupil(submitter.name, files, label=submitter.name, origin=Origin.OWN_PLACE)
    if submitter.naming is not Naming.TEACHER:
        yield from _take_out_strangers(pupil)
    typed = typed_name(pupil.hand_ins)
    if submitter.naming is Naming.USERNAME and typed and not agree(typed, pupil.name):
        pupil.name = f"{pupil.name} ({typed})"
    if submitter.naming is not Naming.ANONYMOUS:  # a note must not give the name away
        pupil.note_names_unlike(typed if submitter.naming is Naming.USERNAME else pupil.label)
    yield pupil


def _in_folder(folder: PupilFolder) -> Iterator[Pupil]:
    pupil = Pupil(folder.name, folder.files, label=folder.name, origin=Origin.OWN_PLACE)
    strangers = _take_out_strangers(pupil)
    typed = typed_name(pupil.hand_ins)
    if agree(typed, folder.name):
        pupil.name = max(typed, folder.name, key=len)
    elif typed:
        pupil.name = f"{folder.name} ({typed})"
    pupil.note_names_unlike(folder.name if is_full_name(folder.name) else typed)
    if folder.is_doubtful and not strangers:
        pupil.notes.append(Message("hand_in.joined_by_folder", files=titles(pupil.hand_ins)))
    yield from (pupil, *strangers)


def _take_out_strangers(pupil: Pupil) -> list[Pupil]:
    """Beside a pupil's own work, that of somebody with another name and other ids gets a row."""
    named = [group for group in by_identity(pupil.hand_ins) if typed_name(group)]
    foreign = [g for g in named if not any(agree(file.typed_name, pupil.label) for file in g)]
    strangers = []
    for files in foreign if len(foreign) < len(named) else ():
        name = typed_name(files)
        note = Message(
            "hand_in.stranger", files=titles(files), name=quoted(name), pupil=pupil.label
        )
        pupil.hand_ins = [file for file in pupil.hand_ins if file not in files]
        pupil.notes.append(note)
        strangers.append(Pupil(name, files, [note], origin=Origin.OTHERS_PLACE))
    return strangers


def _name_strangers_by_place(pupils: Sequence[Pupil]) -> None:
    """A pupil's own row keeps their name when work of theirs also turns up elsewhere."""
    taken = {words(pupil.name) for pupil in pupils if pupil.label}
    for pupil in pupils:
        if not pupil.label and words(pupil.name) in taken:
            pupil.name = say("hand_in.name_in_file", name=pupil.name, file=pupil.hand_ins[0].title)


def _join_repeats(pupils: Sequence[Pupil]) -> list[Pupil]:
    """One name and one id in two places are one pupil, unless a platform tells them apart."""
    kept: dict[tuple[str, ...], list[Pupil]] = defaultdict(list)
    for pupil in pupils:
        alike = kept[words(pupil.label)]
        same = (each for each in alike if each.ids & pupil.ids and not _are_two(each, pupil))
        if pupil.label and (first := next(same, None)):
            first.add(pupil)
        else:
            alike.append(pupil)
    return [pupil for alike in kept.values() for pupil in alike]


def _are_two(one: Pupil, other: Pupil) -> bool:
    """Whether they have different accounts, or are two submissions in one download."""
    if one.accounts and other.accounts:
        return not one.accounts & other.accounts
    ours, theirs = one.hand_ins[0], other.hand_ins[0]
    if not (ours.submitter and theirs.submitter):
        return False
    parts = zip(ours.path.parts, theirs.path.parts, strict=False)
    parting = next((part for part, theirs in parts if part != theirs), "")
    return parting.startswith(ours.submitter.key)


def _tell_apart(pupils: Sequence[Pupil]) -> None:
    counts = Counter(words(pupil.name) for pupil in pupils)
    taken = {pupil.name for pupil in pupils}
    for pupil in [pupil for pupil in pupils if counts[words(pupil.name)] > 1]:
        name = pupil.name
        pupil.name = next(new for n in count(1) if (new := f"{name} #{n}") not in taken)
        taken.add(pupil.name)
        pupil.notes.append(Message("hand_in.same_name", files=titles(pupil.hand_ins), name=name))


def _note_shared_ids(pupils: Sequence[Pupil]) -> None:
    sharers = defaultdict(list)
    for (one, ours), (other, theirs) in combinations([(each, each.ids) for each in pupils], 2):
        if ours & theirs:
            sharers[one].append(quoted(other.name))
            sharers[other].append(quoted(one.name))
    for pupil, names in sharers.items():
        pupil.notes.append(Message("hand_in.shared_progress", names=names))


def _note_former_names(pupil: Pupil) -> None:
    files = pupil.marked_files
    former = {tidy(name) for file in files for name in file.progress.former_names}
    if names := sorted(name for name in former if not agree(name, typed_name(files))):
        is_anonymous = any(f.submitter and f.submitter.naming is Naming.ANONYMOUS for f in files)
        pupil.notes.append(
            Message("hand_in.former_name_hidden")
            if is_anonymous
            else Message("hand_in.former_names", names=map(quoted, names))
        )


def _note_files(pupil: Pupil) -> None:
    files = pupil.marked_files
    if not pupil.notes and len(different_names(map(typed_name, by_identity(files)))) > 1:
        pupil.notes.append(Message("hand_in.several_names"))
    turned_in = [(f.answers, f.progress) for f in files if not is_not_turned_in(f.path)]
    drafts = [f for f in files if f.has_work and (f.answers, f.progress) not in turned_in]
    if drafts:
        pupil.notes.append(Message("hand_in.not_turned_in", files=titles(drafts)))
    pupil.notes = list(dict.fromkeys([*pupil.notes, *(note for f in files for note in f.notes)]))
