"""Reading a puzzle file, and refusing any that breaks the format or the rules."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any

from rd_widgets.common.errors import ProgramError, PuzzleError, RiverError
from rd_widgets.common.files import is_too_big, too_big
from rd_widgets.common.text import Message, Wording, quoted, sentences, suggestion
from rd_widgets.common.text.user_text import whole_number
from rd_widgets.common.toml_tables import TomlKeyError, TomlTable, parse_toml
from rd_widgets.puzzles.model import Puzzle
from rd_widgets.puzzles.sharing import SHARE_CODE
from rd_widgets.puzzles.writing import FORMAT
from rd_widgets.rules import choices
from rd_widgets.rules.board import Board
from rd_widgets.rules.cards import CHOICES, COLOURS, FULL_HAND, SLOTS, Program
from rd_widgets.rules.frozen import FrozenDict
from rd_widgets.rules.geometry import PLANK_NUMBERS, SUPPORT_SPACING, Point, distance_squared
from rd_widgets.rules.names import fold, is_name
from rd_widgets.rules.notation import tidy, without_label
from rd_widgets.rules.position import STONES, WOOD, Plank, Position, Seat
from rd_widgets.rules.programs import EXAMPLES, Hand
from rd_widgets.rules.refusals import refuse_plank
from rd_widgets.rules.standard import DELTA
from rd_widgets.rules.switches import SWITCHES, Rules, read_rules

MAX_ROUNDS = 20
MAX_ISLANDS = 100
MAX_VILLAGES = 12
MAX_COORDINATE = 2000

_FILE_KEYS = (
    *("format", "title", "brief", "rounds", "par", "concepts", "hints", "stones", "planks"),
    *("supply", "first", "board", "rules", "villages", "islands", "you", "rivals"),
)
_PLAYER_KEYS = ("colour", "home", "goal", "at", "planks")
_THE_PUZZLE = Message("puzzle_file.the_puzzle")


def from_toml(text: str, source: Wording = _THE_PUZZLE) -> Puzzle:
    """The puzzle in a file's text. Errors begin with `source`."""
    if is_too_big(text):
        raise PuzzleError(too_big(source))
    try:
        return from_data(parse_toml(text))
    except PuzzleError as error:
        raise PuzzleError(Message("common.in_file", file=source, cause=error.reason)) from None


def from_share_code(code: str) -> Puzzle:
    """The puzzle in a share code."""
    return from_toml(SHARE_CODE.unpack(code), Message("puzzle_file.the_share_code"))


def from_data(data: Mapping[str, Any]) -> Puzzle:
    """The puzzle that a file with these keys would hold."""
    _check_not_newer(data)
    _check_switches_are_under_rules(data)
    file = TomlTable(data, _FILE_KEYS)
    _check_keys_are_on_top(data)
    if whole_number(file.value("format", "")) != FORMAT:
        raise file.error("format", Message("puzzle_file.no_format", format=FORMAT))
    rounds = file.number("rounds", 1, MAX_ROUNDS)
    board = _read_board(file)
    players = _read_players(file)
    you, *rivals = players
    seats = [(colour, _read_seat(board, player)) for colour, player in players.items()]
    position = Position.empty(board, seats, _read_rules(file))
    position = _lay_planks(_lay_stones(position, file), file)
    for colour, player in players.items():
        position = _fill_reserve(position, colour, player)
    position = _place_pawns(position, players)
    scripts = {rival: _read_script(position, rival, players[rival]) for rival in rivals}
    return Puzzle(
        title=file.text("title"),
        position=position,
        rounds=rounds,
        first=_read_seated(position, file, "first", file.text("first", you)),
        cards=_read_hand(players[you], has_rivals=bool(rivals)),
        scripts=FrozenDict((rival, script) for rival, script in scripts.items() if script),
        brief=file.text("brief", ""),
        par=file.number("par", 1, MAX_ROUNDS * SLOTS) if "par" in file else None,
        concepts=tuple(file.texts("concepts")),
        hints=tuple(file.texts("hints")),
    )


def _check_not_newer(data: Mapping[str, Any]) -> None:
    """Comes first, because a newer format may well have keys that this one lacks."""
    for key, value in data.items():
        if key.casefold() == "format" and (version := whole_number(value) or 0) > FORMAT:
            raise TomlKeyError(
                ("format",), Message("puzzle_file.newer", format=version, known=FORMAT)
            )


def _check_switches_are_under_rules(data: Mapping[str, Any]) -> None:
    for *section, key, entry in (*data.items(), *_entries_of_sections(data)):
        is_placed = any(n.casefold() == "rules" or _fits_section(n, key, entry) for n in section)
        if key.casefold() in SWITCHES and not is_placed:
            raise TomlKeyError((*section, key), Message("puzzle_file.switch_outside_rules"))


def _check_keys_are_on_top(data: Mapping[str, Any]) -> None:
    """In TOML, a line added at the end of a file lands in its last section."""
    for section, key, entry in _entries_of_sections(data):
        if key.casefold() in _FILE_KEYS and not _fits_section(section, key, entry):
            raise TomlKeyError((section, key), Message("puzzle_file.key_below_section"))


def _entries_of_sections(data: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    for section, value in data.items():
        for table in value if isinstance(value, list) else [value]:
            if isinstance(table, Mapping):
                yield from ((section, key, entry) for key, entry in table.items())


def _fits_section(section: str, key: str, value: object) -> bool:
    if section.casefold() in ("villages", "islands"):  # a support may have any name
        return isinstance(value, list) and any(whole_number(part) is not None for part in value)
    return section.casefold() != "rules" and key.casefold() in _PLAYER_KEYS


def _read_rules(file: TomlTable) -> Rules:
    table = TomlTable(file.value("rules", {}), tuple(SWITCHES), ("rules",))
    try:
        return read_rules({name: table.value(name) for name in SWITCHES if name in table})
    except RiverError as error:
        raise file.error("rules", error.reason) from None


def _read_board(file: TomlTable) -> Board:
    """The standard board, or the file's own villages and islands."""
    if "board" in file:
        if "villages" in file or "islands" in file:
            raise file.error("board", Message("puzzle_file.two_boards"))
        if (name := file.text("board")).casefold() != "delta":
            advice = suggestion(name, ["delta"])
            raise file.error(
                "board", Message("puzzle_file.unknown_board", name=quoted(name), advice=advice)
            )
        return DELTA
    villages = _read_points(file, "villages", file.value("villages"), MAX_VILLAGES)
    islands = _read_points(file, "islands", file.value("islands", {}), MAX_ISLANDS)
    for (a, here), (b, there) in combinations([*villages, *islands], 2):
        if fold(a) == fold(b):
            raise PuzzleError(Message("puzzle_file.names_alike", a=a, b=b))
        if distance_squared(here, there) < SUPPORT_SPACING**2:
            raise PuzzleError(Message("puzzle_file.too_close", a=a, b=b, least=SUPPORT_SPACING))
    return Board.of(dict(villages), dict(islands))


def _read_points(file: TomlTable, key: str, section: object, limit: int) -> list[tuple[str, Point]]:
    if not isinstance(section, Mapping):
        raise file.error(key, Message("puzzle_file.points_not_a_section", key=key))
    if len(section) > limit:
        id = "puzzle_file.too_many_islands" if key == "islands" else "puzzle_file.too_many_villages"
        raise file.error(key, Message(id, count=len(section), limit=limit))
    points = []
    for written, value in section.items():
        name = unicodedata.normalize("NFC", written).strip()
        if not is_name(name):
            raise file.error(key, Message("puzzle_file.not_a_name", name=quoted(name)))
        match [whole_number(part) for part in value] if isinstance(value, list) else None:
            case [int(x), int(y)] if 0 <= min(x, y) <= max(x, y) <= MAX_COORDINATE:
                points.append((name, (x, y)))
            case _:
                raise TomlKeyError(
                    (key, name), Message("puzzle_file.coordinates", most=MAX_COORDINATE)
                )
    return points


def _read_players(file: TomlTable) -> dict[str, TomlTable]:
    tables = [TomlTable(file.value("you"), (*_PLAYER_KEYS, "hand"), ("you",))] + [
        TomlTable(rival, (*_PLAYER_KEYS, "script"), ("rivals", number))
        for number, rival in enumerate(file.items("rivals")[: len(COLOURS)], 1)
    ]
    players: dict[str, TomlTable] = {}
    for table in tables:
        with table.errors_about("colour"):
            colour = choices.read_colour(table.text("colour"))
        if colour in players:
            raise table.error("colour", Message("puzzle_file.colour_twice", colour=colour))
        players[colour] = table
    return players


def _read_seat(board: Board, player: TomlTable) -> Seat:
    def village(key: str) -> str:
        name = board.find(written := player.text(key))
        if name is None or name not in board.villages:
            advice = suggestion(written, board.villages)
            raise player.error(
                key, Message("puzzle_file.unknown_village", name=quoted(written), advice=advice)
            )
        return name

    seat = Seat(village("home"), village("goal"))
    if seat.home == seat.goal:
        raise player.error("goal", Message("puzzle_file.home_is_goal", village=seat.home))
    return seat


def _read_seated(
    position: Position, table: TomlTable, key: str, written: str, also: Sequence[str] = ()
) -> str:
    valid = [*position.seats, *also]
    if written.casefold() not in valid:
        advice = suggestion(written, valid)
        raise table.error(
            key, Message("puzzle_file.not_playing", name=quoted(written), advice=advice)
        )
    return written.casefold()


def _lay_stones(position: Position, file: TomlTable) -> Position:
    for written in file.texts("stones"):
        with file.errors_about("stones"):
            island = choices.read_island(position.board, written)
        if island in position.supports:
            raise file.error("stones", Message("puzzle_file.stone_twice", island=island))
        if not position.supply:
            raise file.error("stones", Message("puzzle_file.too_many_stones", stones=STONES))
        position = position.with_stone(island)
    try:
        supply = file.number("supply", 0, position.supply, default=position.supply)
    except TomlKeyError as error:
        in_all = Message("puzzle_file.stones_in_all", stones=STONES)
        raise file.error("supply", sentences(error.cause, in_all)) from None
    return position._replace(supply=supply)


def _lay_planks(position: Position, file: TomlTable) -> Position:
    for written in file.texts("planks"):
        words = tidy(written).split()
        if len(words) != 3:
            raise file.error("planks", Message("puzzle_file.not_a_plank", plank=quoted(written)))
        owner = _read_seated(position, file, "planks", words[0], also=[WOOD])
        with file.errors_about("planks"):
            number = choices.read_plank_number(words[1])
            span = str(choices.read_choice(position.board, "span", words[2]))
        if owner != WOOD and number not in position.reserves[owner]:
            if position.rules.removed_plank == "owner":
                raise file.error(
                    "planks", Message("puzzle_file.plank_laid_twice", owner=owner, number=number)
                )
            position = position.with_reserve(owner, (*position.reserves[owner], number))
        if refusal := refuse_plank(position, number, span):
            cause = Message(
                "puzzle_file.plank_refused", plank=quoted(written), why=refusal.message()
            )
            raise file.error("planks", cause)
        position = position.with_plank(span, Plank(owner, number))
    return position


def _fill_reserve(position: Position, colour: str, player: TomlTable) -> Position:
    unused = position.reserves[colour]
    with player.errors_about("planks"):
        numbers = [choices.read_plank_number(each) for each in player.items("planks", unused)]
    allowed = unused if position.rules.removed_plank == "owner" else PLANK_NUMBERS
    for number in numbers:
        if number not in allowed or numbers.count(number) > 1:
            raise player.error(
                "planks", Message("puzzle_file.plank_owned_twice", owner=colour, number=number)
            )
    return position.with_reserve(colour, numbers)


def _place_pawns(position: Position, players: Mapping[str, TomlTable]) -> Position:
    occupants: dict[str, str] = {}
    for colour, player in players.items():
        home, goal = position.seats[colour]
        with player.errors_about("at"):
            space = str(choices.read_choice(position.board, "space", player.text("at", home)))
        if space not in position.spaces:
            raise player.error("at", Message("puzzle_file.no_plank_to_stand_on", span=space))
        if space == goal:
            raise player.error("at", Message("puzzle_file.starts_on_goal", goal=goal))
        if space != home and occupants.setdefault(space, colour) != colour:
            raise player.error(
                "at", Message("puzzle_file.space_taken", colour=occupants[space], space=space)
            )
        position = position.with_pawn(colour, space)
    return position


def _read_hand(you: TomlTable, *, has_rivals: bool) -> tuple[str, ...]:
    names = ["".join(written.casefold().split()) for written in you.texts("hand", FULL_HAND)]
    for name in names:
        if name not in FULL_HAND:
            advice = suggestion(name, FULL_HAND)
            raise you.error(
                "hand", Message("puzzle_file.unknown_card", card=quoted(name), advice=advice)
            )
        if names.count(name) > 1:
            raise you.error("hand", Message("puzzle_file.card_twice", card=name))
    if not names or (names == ["dragon"] and not has_rivals):
        raise you.error("hand", Message("puzzle_file.empty_hand"))
    return tuple(name for name in FULL_HAND if name in names)


def _read_script(position: Position, colour: str, rival: TomlTable) -> Program:
    others = tuple(other for other in position.seats if other != colour)
    hand = Hand(position.board, colour, others, cards=tuple(CHOICES))
    lines = [line for text in rival.texts("script") for line in _rounds_in(text)]
    if len(lines) > MAX_ROUNDS:
        raise rival.error(
            "script", Message("puzzle_file.long_script", rounds=len(lines), limit=MAX_ROUNDS)
        )
    rounds = []
    for number, line in enumerate(lines, 1):
        with rival.errors_about("script", Message("program.round", number=number)):
            cards = hand.read_round(without_label(line, number))
            for card in cards:
                if len(card.choices) < len(CHOICES[card.name]):
                    example = EXAMPLES[card.name]
                    raise ProgramError(Message("puzzle_file.choice_left_out", example=example))
        rounds.append(cards)
    return Program(rounds)


def _rounds_in(text: str) -> list[str]:
    """One string is one round, if only of waiting. It may hold more, a line each."""
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return list(filter(None, lines)) or [""]
