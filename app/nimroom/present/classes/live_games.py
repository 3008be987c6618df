"""A round's games on the projector: all of them in miniature, or one at full size."""

from dataclasses import replace
from math import ceil, sqrt
from typing import NamedTuple

from nimroom.actions.classes.overview import Overview
from nimroom.classroom.voting import Vote
from nimroom.match.match import Match
from nimroom.match.seats import Person, Unnamed, person_at
from nimroom.present.board import Board, MoveForms, Picture, board, move_forms, picture
from nimroom.present.boards.measuring import Marks, Size, size_classes
from nimroom.present.links import Button, Url, url
from nimroom.present.playing.status import PlayerLabel, StatusLine, onlookers_labels, onlookers_line
from nimroom.present.playing.vote import VotePanel, teachers_target, vote_panel
from nimroom.present.rule import whiteboard_from
from nimroom.rules.message import Message, Name, message, plural
from nimroom.rules.seat import SEATS, BySeat, Seat
from nimroom.store.games import SharedGame

_MOST_ON_A_PROJECTOR = 40
_TILES_ACROSS_FOR_EACH_DOWN = 1.9


class TilePlayer(NamedTuple):
    seat: Seat
    name: Name
    is_current: bool


class Tile(NamedTuple):
    id: str
    over: bool
    in_spotlight: bool
    picture: Picture | None  # a game that has been won shows only its winner
    players: tuple[TilePlayer, ...]


class LiveGames(NamedTuple):
    spotlight: Url
    grid: str
    tiles: list[Tile]
    news: Message


class Featured(NamedTuple):
    id: str
    ply: int
    players: list[PlayerLabel]
    status: StatusLine
    board: Board
    forms: MoveForms | None
    vote: VotePanel | None
    buttons: list[Button]


def _shown(match: Match, hide_names: bool) -> Match:
    if not hide_names:
        return match
    players = [
        person_at(seat, "") if isinstance(player, Person | Unnamed) else player
        for seat, player in zip(SEATS, match.players, strict=True)
    ]
    return replace(match, players=BySeat(*players))


def live_games(
    overview: Overview, games: list[SharedGame], screen: str, hide_names: bool
) -> LiveGames:
    """Of two games in a row, only the second."""
    ids, school_class = {game.match.id for game in games}, overview.school_class
    latest = [g for g in games if g.match.series.next_id not in ids and not g.is_vote]
    going = sum(not game.match.over for game in latest)
    if screen == "projector" and len(latest) > _MOST_ON_A_PROJECTOR:
        latest = sorted(latest, key=lambda game: game.match.over)[:_MOST_ON_A_PROJECTOR]
    down = max(round(sqrt(len(latest) / _TILES_ACROSS_FOR_EACH_DOWN)), 1)
    size = Size(max(ceil(len(latest) / down), 2), down)
    return LiveGames(
        url("screens.adjust", class_id=school_class.id, screen=screen),
        size_classes(size, Size(2, down)),
        [
            _tile(game.match, school_class.screen.spotlight, number if hide_names else None)
            for number, game in enumerate(latest, 1)
        ],
        plural("%(count)s game going", "%(count)s games going", going),
    )


def _tile(match: Match, spotlight: str, number: int | None) -> Tile:
    """With a `number`, it goes by that in place of its players' names."""
    names, seats = match.names, (match.winner,) if match.winner else SEATS
    if number:
        name = Name(message("Game %(number)s", number=number))
        names, seats = BySeat(name, name), (match.winner or match.awaited or 1,)
    players = tuple(
        TilePlayer(seat, names[seat], seat in (match.awaited, match.winner)) for seat in seats
    )
    drawn = None if match.winner else picture(match.game.rules, match.game.state)
    return Tile(match.id, match.over, match.id == spotlight, drawn, players)


def featured(
    overview: Overview, game: SharedGame, votes: list[Vote], screen: str, hide_names: bool
) -> Featured:
    match, school_class = _shown(game.match, hide_names), overview.school_class
    played, big = match.game, screen == "projector"
    action = url("screens.adjust", class_id=school_class.id, screen=screen)
    target = panel = forms = None
    marks, buttons = Marks(), []
    if game.is_vote:
        query = {"back": screen}
        panel, marks = vote_panel(match, votes, overview, query, private=not big)
        if match.over:
            buttons = [Button(message("Show the podium"), action, {"podium": "on"}, id="to-podium")]
        target = teachers_target(match, query)
        forms = move_forms(played, match.usual_layout, target, True, False) if target else None
    else:
        buttons = [Button(message("End the spotlight"), action, {"spotlight": ""}, id="unspot")]
        state = played.setup.start if match.over else played.state
        if big and (copy := whiteboard_from(played.rules, state, school_class.id)):
            buttons.append(copy)
    return Featured(
        match.id,
        match.ply,
        onlookers_labels(match),
        onlookers_line(match, match.usual_layout),
        board(played, match.usual_layout, target, big, marks),
        forms,
        panel,
        buttons,
    )
