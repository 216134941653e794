"""What files themselves say of whether they are one pupil's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from networkx.utils import UnionFind

from rd_widgets.teaching.marking.hand_ins import HandIn
from rd_widgets.teaching.marking.names import is_full_name, is_version

_DOWNLOAD_PREFIX = "river-dragons-"  # the rest of a download's name is the name typed at the time


def ids_of(files: Iterable[HandIn]) -> frozenset[str]:
    return frozenset(each for file in files for each in file.progress.ids if each)


def by_identity(
    files: Sequence[HandIn], together: Iterable[Sequence[HandIn]] = ()
) -> list[list[HandIn]]:
    """The files in groups that share ids, or that are known to belong `together`."""
    joined: UnionFind[HandIn | str] = UnionFind()
    for file in files:
        joined.union(file, *ids_of([file]))
    for group in together:
        joined.union(*group)
    groups = defaultdict(list)
    for file in files:
        groups[joined[file]].append(file)
    return list(groups.values())


def typed_name(files: Iterable[HandIn]) -> str:
    """The name that was typed last."""
    named = [file for file in files if file.typed_name]
    return max(named, key=lambda file: file.progress.named_at).typed_name if named else ""


def claimed_name(file: HandIn, has_typed_name: bool) -> str:
    """The name under which a loose file was handed in, if its own name is clearly a person's."""
    name = file.outside_name
    if file.submitter:
        return name
    is_download = file.path.name.startswith(_DOWNLOAD_PREFIX) and file.typed_name
    is_persons = is_full_name(name) or (len(name) > 2 and not has_typed_name)
    return name if is_persons and file.has_work and not is_download else ""


def rivals(files: Sequence[HandIn]) -> Iterator[tuple[HandIn, HandIn]]:
    """Pairs of files that do the same job, with nothing to show that one pupil made both."""
    groups = by_identity([file for file in files if file.has_work])
    for ours, theirs in combinations(groups, 2):
        for a, b in product(ours, theirs):
            both_saved = a.progress.has_work and b.progress.has_work
            if (both_saved or a.answers.keys() & b.answers.keys()) and not _are_versions(a, b):
                yield a, b


def clash(a: HandIn, b: HandIn) -> bool:
    """Whether two files of one kind did the same task differently."""
    ours, theirs = a.progress, b.progress
    return any(
        a.answers[key] != b.answers[key] for key in a.answers.keys() & b.answers.keys()
    ) or any(theirs.work.get(key, work) != work for key, work in ours.work.items())


def _are_versions(a: HandIn, b: HandIn) -> bool:
    apart = set(a.path.parent.parts) ^ set(b.path.parent.parts)
    return bool(apart) and all(map(is_version, apart))
