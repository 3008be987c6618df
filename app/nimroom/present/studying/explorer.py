"""The explorer: a map to mark, look around or be shown."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from nimroom.actions.studying.exploring import Exploring, Mode
from nimroom.learning.help_level import HelpLevel
from nimroom.learning.maps import Cell, Map
from nimroom.present.board import Picture, picture
from nimroom.present.links import Button, Link, Url, url
from nimroom.present.rule import Rule, play_from, rule_of
from nimroom.present.setup_form import SetupForm
from nimroom.present.studying.map import LOSES, WINS, DrawnMap, Filling, drawn_map
from nimroom.present.why import Why, why
from nimroom.rules.message import Message, Value, any_of, message
from nimroom.rules.notation import LABELS, format_position
from nimroom.rules.setup import Setup, state_fields
from nimroom.rules.variant import State
from nimroom.strategy.optimal import solver_for, winning_moves

_MOST_MOVES_LISTED = 60
_MODES = {
    Mode.GUESS: (message("Guess first"), Filling.BOXES),
    Mode.LOOK: (message("Look around"), Filling.BLANK),
    Mode.ANSWER: (message("Show the answer"), Filling.ANSWERS),
}


@dataclass(frozen=True)
class Counterexample:
    position: str
    picture: Picture
    challenge: Message
    play: Button | None


@dataclass(frozen=True)
class OfferedMove:
    move: str
    leaves: str
    url: Url


@dataclass(frozen=True)
class ChosenPosition:
    heading: Value
    picture: Picture
    winning_moves: Value | None
    play: list[Button]
    moves: list[OfferedMove]
    total_moves: int
    why: Why | None


@dataclass(frozen=True)
class Slices:
    fields: dict[str, str]
    piles: str
    first: str
    next: Url | None


@dataclass(frozen=True)
class Exploration:
    rule: Rule
    modes: list[Link]
    task: Message
    key: list[tuple[Message, Message]]
    map: DrawnMap
    is_guessing: bool
    check_fields: dict[str, str] | None  # None while checking is switched off
    was_checked: bool
    counterexample: Counterexample | None
    chosen: ChosenPosition | None
    slices: Slices | None


@dataclass(frozen=True)
class ExplorerPage:
    setup: SetupForm
    exploration: Exploration | None  # None when the setup was refused


def exploration(asked: Exploring, source: Map, level: HelpLevel) -> Exploration:
    fields, is_guessing = _map_fields(asked), asked.mode is Mode.GUESS
    marked = {cell.index for cell in source.cells if str(cell.index) in asked.marked}
    wrong = source.counterexample(marked) if asked.checking else None
    link_to = None if is_guessing else partial(_link_to, asked)
    losing = source.of_moves.key if source.of_moves else message("The player to move loses.")
    return Exploration(
        rule_of(asked.rules),
        modes=[
            Link(label, url("explorer.show", mode=mode, **fields), mode is asked.mode)
            for mode, (label, _) in _MODES.items()
            if level or mode is not Mode.ANSWER
        ],
        task=_task(source, is_guessing),
        key=[(LOSES, losing), (WINS, message("They can win."))],
        map=drawn_map(source, _MODES[asked.mode][1], marked, link_to),
        is_guessing=is_guessing,
        check_fields=fields if level else None,
        was_checked=asked.checking,
        counterexample=_counterexample(asked, wrong) if wrong else None,
        chosen=_chosen(asked, asked.chosen, level) if asked.chosen else None,
        slices=_slices(asked, source) if asked.rest or source.next_rest else None,
    )


def _map_fields(asked: Exploring) -> dict[str, str]:
    fields = state_fields(asked.rules, asked.start)
    return fields | {"slice": format_position(asked.rest)} if asked.rest else fields


def _link_to(asked: Exploring, state: State) -> Url:
    """`at` has the sizes. Anything else that differs from the start goes in `at-<field>`."""
    rules, fields = asked.rules, _map_fields(asked)
    of_sizes = {field.name for field in rules.defaults if field.is_position}
    memory = {
        f"at-{name}": value
        for name, value in rules.fields(state).items()
        if name not in of_sizes and fields.get(name) != value
    }
    at = format_position(rules.position(state))
    return url("explorer.show", mode=asked.mode, **fields, at=at, **memory, _anchor="position")


def _task(source: Map, is_guessing: bool) -> Message:
    if not is_guessing:
        return message("Pick a position to see its moves, or to play from it.")
    if source.of_moves:
        return source.of_moves.task
    return message("Mark each position where you think the player to move loses.")


def _counterexample(asked: Exploring, cell: Cell) -> Counterexample:
    rules = asked.rules
    if cell.loses:
        challenge = message("You didn't mark it, so you think the player to move can win. Show us!")
        play = play_from(rules, cell.state, message("Try it: you go first"), 1, primary=True)
    else:
        challenge = message(
            "You marked it as losing. The computer would be happy to move first from there."
        )
        label = message("Try it: the computer goes first")
        play = play_from(rules, cell.state, label, 2, primary=True)
    drawn = picture(rules, asked.start, cell.move) if cell.move else picture(rules, cell.state)
    return Counterexample(format_position(cell.position), drawn, challenge, play)


def _chosen(asked: Exploring, chosen: Setup, level: HelpLevel) -> ChosenPosition:
    rules, state, position = chosen.rules, chosen.start, format_position(chosen.position)
    heading: Value = position
    winning = reasons = None
    if asked.mode is Mode.ANSWER:
        heading = (
            message("%(position)s: the player to move loses", position=position)
            if solver_for(rules, state).loses(state)
            else message("%(position)s: the player to move can win", position=position)
        )
        if level >= HelpLevel.MOVES and (found := winning_moves(rules, state)):
            winning = any_of(map(str, found))
        if level >= HelpLevel.WHY and rules.has_move(state):
            reasons = why(rules, state)
    play = (
        play_from(rules, state, message("Play from here"), 1, primary=True),
        play_from(rules, state, message("Let the computer start"), 2),
    )
    moves = []
    for move in islice(rules.moves(state), _MOST_MOVES_LISTED):
        after = rules.apply(state, move)
        leaves = format_position(rules.position(after))
        moves.append(OfferedMove(str(move), leaves, _link_to(asked, after)))
    return ChosenPosition(
        heading,
        picture(rules, state),
        winning,
        list(filter(None, play)),
        moves,
        rules.count_moves(state),
        reasons,
    )


def _slices(asked: Exploring, source: Map) -> Slices:
    fields = state_fields(asked.rules, asked.start) | {"mode": asked.mode}
    first, following = source.slices[0].rest, source.next_rest
    return Slices(
        fields,
        piles=",".join(LABELS[2 : 2 + len(first)]),
        first=format_position(first),
        next=url("explorer.show", **fields, slice=format_position(following))
        if following
        else None,
    )
