"""A check-up: a few questions, each chosen from the answers so far, that settle the verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from nimroom.learning.idea import Idea, Ideas, ideas_of, winning_targets
from nimroom.learning.mastery import (
    HAS_GENERAL_ODDS,
    HAS_ODDS,
    LACKS_ODDS,
    Attempt,
    judge,
    odds_of_knowing,
)
from nimroom.learning.positions import position_key
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Move

MOST_QUESTIONS = 12
# It asks for more than the verdict needs, because stopping at the first good moment favours luck.
_SURE_ODDS = 3 * HAS_ODDS
_SURE_OF_GENERAL_ODDS = 10 * HAS_GENERAL_ODDS
_WRONG_RUNNING = 3  # before the general rule is given up, for one who has all the other ideas


class Probe(NamedTuple):
    """A position to win, and the idea that it tests."""

    setup: Setup
    idea: Idea


def judge_probe(probe: Probe, move: Move, checkup_id: str) -> Attempt:
    rules, state = probe.setup.rules, probe.setup.start
    attempt = judge(rules, state, rules.apply(state, move))
    assert attempt
    return attempt._replace(idea=probe.idea.key, checkup=checkup_id)


def next_probe(lesson: Setup, answers: Sequence[Attempt], rng: Random) -> Probe | None:
    """None when the check-up is over. `answers` are its own, oldest first."""
    if len(answers) >= MOST_QUESTIONS:
        return None
    for idea in _ideas_to_ask(ideas_of(lesson.rules.key), answers):
        if probe := _new_probe(lesson, idea, answers, rng):
            return probe
    return None


def paper_probes(lesson: Setup, rng: Random) -> list[Probe]:
    """Paper can't follow the answers, so it asks about every idea in turn."""
    ideas = ideas_of(lesson.rules.key).in_order
    probes: list[Probe] = []
    asked: list[Attempt] = []
    for number in range(MOST_QUESTIONS):
        if probe := _new_probe(lesson, ideas[number * len(ideas) // MOST_QUESTIONS], asked, rng):
            probes.append(probe)
            asked.append(judge_probe(probe, next(probe.setup.rules.moves(probe.setup.start)), ""))
    return probes


def _ideas_to_ask(ideas: Ideas, answers: Sequence[Attempt]) -> Iterator[Idea]:
    """The most useful first: a warm-up, the general rule, then the rest from the hardest down."""
    *earlier, general = ideas.in_order
    tries = {idea: [each for each in answers if each.idea == idea.key] for idea in ideas.in_order}
    odds = {idea: odds_of_knowing(tries[idea]) for idea in ideas.in_order}
    lacks = {idea: len(tries[idea]) > 1 and odds[idea] < LACKS_ODDS for idea in ideas.in_order}
    if odds[general] >= _SURE_OF_GENERAL_ODDS:
        return
    if not answers:
        yield earlier[len(earlier) // 2]
    if not lacks[general]:
        yield general
    has_next, has_all = False, True
    for idea in reversed(earlier):
        has_next = odds[idea] >= _SURE_ODDS or (has_next and idea.follows_from_next)
        has_all &= has_next
        if not (has_next or lacks[idea]):
            yield idea
    latest = tries[general][-_WRONG_RUNNING:]
    if has_all and (len(latest) < _WRONG_RUNNING or any(each.kept for each in latest)):
        yield general


def _new_probe(lesson: Setup, idea: Idea, asked: Sequence[Attempt], rng: Random) -> Probe | None:
    ideas, keys = ideas_of(lesson.rules.key), {each.position_key for each in asked}
    settings = {each.setting for each in asked if each.idea == ideas.general.key} - {""}
    for setup in ideas.questions(idea, lesson, rng):
        rules, state = setup.rules, setup.start
        if (
            not (idea is ideas.general and ideas.setting(rules, idea) in settings)
            and 0 < len(winning_targets(rules, state)) < rules.count_moves(state)
            and position_key(rules, state) not in keys
        ):
            return Probe(replace(setup, dignity=False), idea)
    return None
