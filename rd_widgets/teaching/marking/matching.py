"""Giving hand-ins to the pupils of a roster. Where that is in doubt, the work keeps its own row."""

import difflib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, count

from rd_widgets.common.text import Message, quoted, say, sentences
from rd_widgets.rules.names import fold
from rd_widgets.teaching.marking.names import (
    agree,
    in_reading_order,
    is_full_name,
    run_together,
    words,
)
from rd_widgets.teaching.marking.platforms import Naming
from rd_widgets.teaching.marking.pupil import Origin, Pupil, titles
from rd_widgets.teaching.marking.roster import RosterEntry

_MOST_NEAR_NAMES = 3
_NEAR_ENOUGH = 0.75
_SETTLED_BY_ROSTER = ("hand_in.same_name", "hand_in.similar_name")
# From the strictest. The first that finds anybody decides.
_SPELLINGS: Sequence[Callable[[str], Iterable[Hashable]]] = (
    lambda name: [in_reading_order(name) or name],
    lambda name: [words(name) or name],
    run_together,
)


def match_roster(pupils: Sequence[Pupil], roster: Sequence[RosterEntry]) -> list[Pupil]:
    """A pupil for each entry of the roster, and then the work that is nobody's for certain."""
    index = _RosterIndex(roster)
    claims: dict[RosterEntry, list[Pupil]] = defaultdict(list)
    doubts: dict[Pupil, tuple[Message, list[RosterEntry]]] = {}
    for pupil in pupils:
        match index.entries_for(pupil):
            case [entry]:
                claims[entry].append(pupil)
            case []:
                near = index.near(pupil)
                advice = Message("roster.near_names", names=_names(near)) if near else None
                doubts[pupil] = Message("roster.matches_nobody", advice=advice), near
            case several:
                doubts[pupil] = Message("roster.matches_several", names=_names(several)), several
    matched = {}
    for entry in roster:
        sure = _beyond_doubt(claims[entry], index)
        matched[entry] = _joined(entry, sure, index)
        for pupil in (each for each in claims[entry] if each not in sure):
            doubts[pupil] = Message("roster.contested", name=quoted(entry.row_name)), [entry]
    unmatched = [pupil for pupil in pupils if pupil in doubts]
    _rename_namesakes(unmatched, roster)
    for pupil in unmatched:
        doubt, entries = doubts[pupil]
        example = entries[0].row_name if entries else say("roster.example_name")
        others = [note for note in pupil.notes if note.id not in _SETTLED_BY_ROSTER]
        pupil.notes = [sentences(doubt, Message("roster.how_to_settle", name=example)), *others]
    for entry, pupil in matched.items():
        if not pupil.hand_ins:
            rows = [quoted(each.name) for each in unmatched if entry in doubts[each][1]]
            pupil.notes += [Message("roster.may_be_theirs", rows=rows)] if rows else []
    return [*matched.values(), *unmatched]


class _RosterIndex:
    """Finds entries by the accounts and names that a hand-in has."""

    def __init__(self, roster: Sequence[RosterEntry]) -> None:
        self._roster = roster
        self._by_account: dict[str, list[RosterEntry]] = defaultdict(list)
        self._by_name: dict[tuple[int, Hashable], list[RosterEntry]] = defaultdict(list)
        for entry in roster:
            usernames = (account.partition("@")[0] for account in entry.accounts)
            for account in set(map(_account_key, (*entry.accounts, *usernames))):
                self._by_account[account].append(entry)
            for name in {entry.name, entry.row_name}:
                for level, spellings in enumerate(_SPELLINGS):
                    for spelling in spellings(name):
                        self._by_name[level, spelling].append(entry)

    def entries_for(self, pupil: Pupil) -> list[RosterEntry]:
        """One entry is a match. More means that the evidence fits them all, or is at odds."""
        by_account = self.by_account(pupil)
        by_name = self._named(pupil.label)
        # A typed name can settle what a folder or a username leaves open, and no more.
        if not by_name and not by_account:
            typed = [name for name in pupil.names if self._may_stand_for(name, pupil)]
            by_name = _once(entry for name in typed for entry in self._named(name))
        both = [entry for entry in by_account if entry in by_name]
        return both or _once((*by_account, *by_name))

    def by_account(self, pupil: Pupil) -> list[RosterEntry]:
        """A folder may be named with an account, and one may be typed in place of a name."""
        keys = map(_account_key, (*sorted(pupil.accounts), *pupil.names[:1]))
        return _once(entry for key in keys for entry in self._by_account.get(key, ()))

    def near(self, pupil: Pupil) -> list[RosterEntry]:
        """For advice only."""

        def likeness(entry: RosterEntry) -> float:
            return max((_likeness(name, entry.name) for name in pupil.names), default=0)

        near = (entry for entry in self._roster if likeness(entry) >= _NEAR_ENOUGH)
        return sorted(near, key=likeness, reverse=True)[:_MOST_NEAR_NAMES]

    def _named(self, name: str) -> list[RosterEntry]:
        for level, spellings in enumerate(_SPELLINGS if name else ()):
            if found := [e for key in spellings(name) for e in self._by_name.get((level, key), ())]:
                return _once(found)
        return []

    def _may_stand_for(self, typed: str, pupil: Pupil) -> bool:
        """Whether the label leaves room for a typed name, rather than naming somebody else."""
        label, namings = pupil.label, _namings(pupil)
        if not label or agree(typed, label) or namings & {Naming.USERNAME, Naming.ANONYMOUS}:
            return Naming.TEACHER not in namings
        is_a_name = namings or is_full_name(label)
        return not is_a_name and not any(agree(label, entry.name) for entry in self._roster)


def _beyond_doubt(claims: Sequence[Pupil], index: _RosterIndex) -> list[Pupil]:
    """Those of the hand-ins with one entry's name that cannot well be a namesake's."""
    if len(claims) < 2:
        return list(claims)
    by_teacher = [each for each in claims if Naming.TEACHER in _namings(each)]
    by_account = [each for each in claims if each not in by_teacher and index.by_account(each)]
    rest = [each for each in claims if each not in (*by_teacher, *by_account)]
    placed = [each for each in rest if each.origin is Origin.OWN_PLACE]
    loose = [each for each in rest if each.origin is Origin.LOOSE]
    is_clear = not placed or (len(placed) == 1 and not by_account)
    return [*by_teacher, *by_account, *((*placed, *loose) if is_clear else ())]


def _joined(entry: RosterEntry, found: Sequence[Pupil], index: _RosterIndex) -> Pupil:
    pupil = Pupil(entry.row_name, [], entry=entry)
    for each in found:
        pupil.add(each)
        if is_full_name(each.label) and index.by_account(each):
            is_account = _account_key(each.label) in map(_account_key, each.accounts)
            if not is_account and not agree(each.label, entry.name):
                pupil.notes.append(Message("roster.by_account", name=quoted(each.label)))
    pupil.notes = [note for note in pupil.notes if note.id not in _SETTLED_BY_ROSTER]
    by_name = [e for e in found if Naming.TEACHER not in _namings(e)]
    if len(by_name) > 1 and not all(map(index.by_account, by_name)):
        pupil.notes.append(Message("roster.joined", files=titles(pupil.hand_ins)))
    return pupil


def _rename_namesakes(unmatched: Iterable[Pupil], roster: Sequence[RosterEntry]) -> None:
    taken = {words(name) for entry in roster for name in (entry.name, entry.row_name)}
    for pupil in (each for each in unmatched if words(each.name) in taken):
        name = say("roster.unmatched_name", name=pupil.name)
        names = chain([name], (f"{name} #{number}" for number in count(2)))
        pupil.name = next(each for each in names if words(each) not in taken)
        taken.add(words(pupil.name))


def _namings(pupil: Pupil) -> set[Naming]:
    return {file.submitter.naming for file in pupil.hand_ins if file.submitter}


def _account_key(account: str) -> str:
    """A spreadsheet drops the zeros in front of a number."""
    return account.lstrip("0") if account.isdecimal() else fold(account)


def _likeness(name: str, other: str) -> float:
    ours, theirs = (" ".join(in_reading_order(each)) for each in (name, other))
    return agree(name, other) + difflib.SequenceMatcher(None, ours, theirs).ratio()


def _names(entries: Iterable[RosterEntry]) -> list[Message]:
    return [quoted(entry.row_name) for entry in entries]


def _once(entries: Iterable[RosterEntry]) -> list[RosterEntry]:
    return list(dict.fromkeys(entries))
