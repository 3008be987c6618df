"""The page of puzzle ladders."""

from collections.abc import Mapping
from dataclasses import dataclass

from nimroom.learning.progress import CHALLENGE_WINS, SOLVES_A_RUNG, Ladder
from nimroom.present.links import Button, Link, Url, url
from nimroom.present.playing.start import Sample, samples
from nimroom.present.rule import Rule, rule_of
from nimroom.rules.message import message
from nimroom.rules.setup import Setup


@dataclass(frozen=True)
class Rung:
    number: int
    solved: int
    done: bool
    url: Url


@dataclass(frozen=True)
class LadderCard:
    sample: Sample
    class_rule: Rule | None
    rungs: list[Rung]
    rungs_done: int
    streak: int
    champion: bool
    next_rung: Link | None
    challenge: Button


@dataclass(frozen=True)
class LaddersPage:
    cards: list[LadderCard]
    solves_a_rung: int = SOLVES_A_RUNG
    challenge_wins: int = CHALLENGE_WINS


def ladders_page(ladders: Mapping[str, Ladder], class_rules: Setup | None) -> LaddersPage:
    """The game that the class is playing comes first, and its puzzles follow the class's rules."""
    rule = rule_of(class_rules.rules) if class_rules else None
    cards = [
        _card(each, ladders[each.rule.key], rule if rule and rule.key == each.rule.key else None)
        for each in samples()
    ]
    return LaddersPage(sorted(cards, key=lambda card: not card.class_rule))


def _card(sample: Sample, ladder: Ladder, class_rule: Rule | None) -> LadderCard:
    key = sample.rule.key
    rungs = [
        Rung(n, solved, solved >= SOLVES_A_RUNG, url("puzzles.another", variant=key, rung=n))
        for n, solved in enumerate(ladder.solved, start=1)
    ]
    next_rung = None
    if number := ladder.rung:
        next_rung = Link(message("Step %(step)s", step=number), rungs[number - 1].url, True)
    label = message("Challenge")
    if ladder.streak:
        label = message(
            "Challenge: %(won)s of %(needed)s", won=ladder.streak, needed=CHALLENGE_WINS
        )
    challenge = Button(label, url("puzzles.challenge", variant=key), primary=not next_rung)
    return LadderCard(
        sample,
        class_rule,
        rungs,
        ladder.rungs_done,
        ladder.streak,
        ladder.champion,
        next_rung,
        challenge,
    )
