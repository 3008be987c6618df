"""A match as JSON data, the same in a session and in the games table."""

from dataclasses import MISSING, fields
from functools import lru_cache
from typing import Any

from nimroom.match import Match
from nimroom.rules.game import Game
from nimroom.rules.setup import Setup, parse_setup

_DEFAULTS = {field.name: field.default for field in fields(Match) if field.default is not MISSING}
_LONGEST_SHORT_GAME = 300  # characters of moves; bounds memory and recursion


def encode(match: Match) -> dict[str, Any]:
    data = {
        "setup": match.game.setup.fields(),
        "first": match.game.first,
        "moves": " ".join(map(str, match.game.moves)),
        "names": list(match.names),
    }
    for name, default in _DEFAULTS.items():
        if (value := getattr(match, name)) != default:
            data[name] = list(value) if isinstance(value, tuple) else value
    return data


def decode(match_id: str, data: dict[str, Any]) -> Match:
    setup, moves = _setup(tuple(data["setup"].items())), data["moves"]
    replay = _short_replay if len(moves) <= _LONGEST_SHORT_GAME else _long_replay
    extras: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in data.items()
        if name in _DEFAULTS
    }
    first, second = data["names"]
    return Match(match_id, replay(setup, data["first"], moves), (first, second), **extras)


@lru_cache(maxsize=256)
def _setup(items: tuple[tuple[str, str], ...]) -> Setup:
    return parse_setup(dict(items))


@lru_cache(maxsize=8)
def _long_replay(setup: Setup, first: int, moves: str) -> Game:
    return Game.begin(setup, first).play_all(moves.split())


@lru_cache(maxsize=2048)
def _short_replay(setup: Setup, first: int, moves: str) -> Game:
    """The game one move ago is nearly always in the cache already."""
    earlier, _, last = moves.rpartition(" ")
    return _short_replay(setup, first, earlier).play(last) if last else Game.begin(setup, first)
