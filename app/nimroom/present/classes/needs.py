"""A class's pupils, grouped by the idea that they need next."""

from collections import defaultdict
from typing import NamedTuple

from nimroom.actions.classes.overview import Overview
from nimroom.classroom.names import sort_key
from nimroom.learning.assignment import AssignmentKind
from nimroom.learning.focus import Destination
from nimroom.learning.idea import Idea
from nimroom.learning.mastery import Grasp, IdeaStatus, Mastery
from nimroom.present.forms import GAME_NAMES
from nimroom.present.links import Url, url
from nimroom.rules.catalogue import VARIANTS
from nimroom.rules.message import Items, Message, Name, message
from nimroom.store.pupils import Pupil

_MOST_NAMES = 40


class Need(NamedTuple):
    key: str
    heading: Message
    advice: Message


class Peers(NamedTuple):
    """Those of a group who have the same ideas."""

    have: Message | None
    pupils: tuple[tuple[Name, Url], ...]


class Group(NamedTuple):
    need: Need
    size: int
    peers: tuple[Peers, ...]
    more: int
    assign: Url


class Needs(NamedTuple):
    game: Message
    groups: tuple[Group, ...]
    comes_first: bool  # ahead of a round that is over


_FOUND = Need(
    "found",
    message("Have found it"),
    message("Ask them why it works, or change the ending and see what survives."),
)
_CHECKUP = Need(
    "checkup",
    message("Ready for a check-up"),
    message("Their games can't show whether they have the general rule. A check-up can."),
)
_TOO_FEW = Need(
    "too-few", message("Too few moves to tell"), message("Another round or a check-up will tell.")
)


def game_under(variant: str, tags: set[str]) -> Message:
    """The game's name, with its rules if the evidence is all under one set that has a tag."""
    if len(tags) != 1 or "" in tags:
        return GAME_NAMES[variant]
    rules = VARIANTS[variant].describe_tag(*tags)
    return message("%(game)s %(rules)s", game=GAME_NAMES[variant], rules=rules)


def headline(mastery: Mastery) -> Message:
    """How far they have got, in a few words."""
    if mastery.verdict in (Grasp.FOUND, Grasp.TOO_FEW) or not mastery.has:
        return mastery.words
    return mastery.has[-1].found


def _need_of(idea: Idea) -> Need:
    return Need(idea.key, message("Next: %(idea)s", idea=idea.name), idea.advice)


def need_of(mastery: Mastery) -> Need:
    idea, (general, status) = mastery.needs_next, mastery.ideas[-1]
    if not idea:
        return _FOUND
    if mastery.verdict is Grasp.TOO_FEW:
        return _TOO_FEW
    is_untested = idea is general and status is not IdeaStatus.LACKS
    return _CHECKUP if is_untested or mastery.verdict is Grasp.FOUND else _need_of(idea)


def needs(overview: Overview) -> Needs | None:
    """For the game that the class is playing, once there is something to say about anyone."""
    rules, class_id = overview.school_class.rules, overview.school_class.id
    playing = rules.rules.key if rules else ""
    games = sorted(overview.skills, key=lambda game: (game != playing, -len(overview.skills[game])))
    for variant in games:
        if any(s.mastery.verdict is not Grasp.TOO_FEW for s in overview.skills[variant].values()):
            break
    else:
        return None
    members = defaultdict(list)
    for pupil in sorted(overview.pupils.values(), key=lambda pupil: sort_key(pupil.name)):
        members[need_of(overview.mastery_of(pupil.id, variant)).key].append(pupil)
    groups = []
    masteries = [skill.mastery for skill in overview.skills[variant].values()]
    ideas = {idea.key: idea for mastery in masteries for idea, _ in mastery.ideas}
    for need in (*map(_need_of, ideas.values()), _CHECKUP, _FOUND, _TOO_FEW):
        if pupils := members[need.key]:
            peers = _peers(overview, variant, need, pupils[:_MOST_NAMES])
            assign = url(
                "assignments.index", class_id=class_id, game=variant, group=need.key, _anchor="new"
            )
            groups.append(Group(need, len(pupils), peers, len(pupils[_MOST_NAMES:]), assign))
    sent = overview.school_class.sent(overview.now)
    is_at_work = bool(sent and sent.to is Destination.ASSIGNMENT and not overview.going)
    return Needs(
        game_under(variant, {mastery.tag for mastery in masteries}), tuple(groups), is_at_work
    )


def _peers(overview: Overview, variant: str, need: Need, pupils: list[Pupil]) -> tuple[Peers, ...]:
    """Those with the most ideas come first."""
    is_told_apart = need not in (_FOUND, _TOO_FEW)
    by_ideas = defaultdict(list)
    for pupil in pupils:
        has = overview.mastery_of(pupil.id, variant).has if is_told_apart else []
        there = url("roster.pupil", class_id=pupil.class_id, pupil_id=pupil.id)
        by_ideas[tuple(idea.name for idea in has)].append((Name(pupil.name), there))
    found = []
    for ideas in sorted(by_ideas, key=len, reverse=True):
        have = message("Found: %(ideas)s.", ideas=Items(ideas))
        have = have if ideas else message("None of the ideas yet.")
        found.append(Peers(have if is_told_apart else None, tuple(by_ideas[ideas])))
    return tuple(found)


def pupils_needing(overview: Overview, variant: str, need: str) -> list[str]:
    if variant not in overview.skills:
        return []
    return [
        each for each in overview.pupils if need_of(overview.mastery_of(each, variant)).key == need
    ]


def kind_for(need: str) -> AssignmentKind:
    """What to offer a group first: a verdict if it has none, and otherwise practice."""
    has_verdict = need not in ("", _CHECKUP.key, _TOO_FEW.key)
    return AssignmentKind.PUZZLES if has_verdict else AssignmentKind.CHECKUP
