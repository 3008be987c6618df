"""A puzzle, and what its answer showed."""

from dataclasses import dataclass

from nimroom.actions.studying.ladders import ladder_of
from nimroom.actions.visitor import Visitor
from nimroom.learning.help_level import HelpLevel
from nimroom.learning.progress import SOLVES_A_RUNG, Ladder
from nimroom.learning.puzzles import RUNGS, Puzzle, PuzzleKind, Verdict
from nimroom.present.board import Board, MoveForms, MoveTarget, board, move_forms
from nimroom.present.links import Button, Link, Url, url
from nimroom.present.rule import Rule, play_from, rule_of
from nimroom.present.why import Tries, Why, tries, why
from nimroom.rules.game import Game
from nimroom.rules.message import Message, Name, message
from nimroom.rules.notation import Layout, format_position
from nimroom.rules.wording import Voice

_QUESTIONS = {
    PuzzleKind.MOVE: message("Find the winning move"),
    PuzzleKind.ORDER: message("Would you go first or second?"),
}


@dataclass(frozen=True)
class Refutation:
    words: Message
    move: str
    left: str


@dataclass(frozen=True)
class Answer:
    right: bool
    achieved: Message | None
    remarks: list[Message]
    refutation: Refutation | None
    next: Link
    try_again: Url | None
    play_it_out: Button | None
    tries: Tries | None
    why: Why | None


@dataclass(frozen=True)
class PuzzlePage:
    rule: Rule
    number: str
    kind: PuzzleKind
    position: str
    question: Message
    url: Url
    link: Url
    board: Board
    forms: MoveForms | None
    answer: Answer | None
    rung: int
    solved: int
    ladders: Url
    rungs: int = RUNGS
    solves_a_rung: int = SOLVES_A_RUNG


def puzzle_url(variant: str, rung: int, number: int) -> Url:
    return url("puzzles.show", variant=variant, rung=rung, number=number)


def puzzle_page(
    visitor: Visitor,
    puzzle: Puzzle,
    verdict: Verdict | None,
    layout: Layout,
    site_url: str,
    used_extra_form: bool,
) -> PuzzlePage:
    here = puzzle_url(puzzle.variant, puzzle.rung, puzzle.number)
    ladder, game = ladder_of(visitor, puzzle.variant), Game.begin(puzzle.setup)
    target = MoveTarget(here, {}) if puzzle.kind is PuzzleKind.MOVE and not verdict else None
    if verdict:
        game = game.play_all(filter(None, (verdict.move, verdict.refutation)))
    return PuzzlePage(
        rule_of(game.rules),
        str(puzzle.number),
        puzzle.kind,
        format_position(puzzle.graded.position),
        _QUESTIONS[puzzle.kind],
        url=here,
        link=here.at(site_url),
        board=board(game, layout, target),
        forms=move_forms(game, layout, target, True, used_extra_form) if target else None,
        answer=_answer(visitor, puzzle, verdict, game, ladder) if verdict else None,
        rung=puzzle.rung,
        solved=min(ladder.solved[puzzle.rung - 1], SOLVES_A_RUNG),
        ladders=url("puzzles.index", _anchor=puzzle.variant),
    )


def _answer(
    visitor: Visitor, puzzle: Puzzle, verdict: Verdict, played: Game, ladder: Ladder
) -> Answer:
    rules, refutation = played.rules, None
    if verdict.refutation:
        words = played.describe_move(len(played.moves) - 1, Voice.DOES)
        words = words.fill(name=Name(message("Your opponent")))
        refutation = Refutation(words, str(verdict.refutation), format_position(played.position))
    here = puzzle_url(puzzle.variant, puzzle.rung, puzzle.number)
    play_it_out = play_from(rules, verdict.left, message("Play it out"), 2 if refutation else 1)
    return Answer(
        verdict.right,
        _achieved(puzzle, ladder) if verdict.right else None,
        _remarks(puzzle, verdict, played),
        refutation,
        _next(visitor, puzzle, ladder),
        try_again=here if verdict.move and not verdict.right else None,
        play_it_out=None if verdict.right else play_it_out,
        tries=tries(rules, verdict.replies) if verdict.replies else None,
        why=why(rules, puzzle.graded.state) if visitor.help_level >= HelpLevel.WHY else None,
    )


def _achieved(puzzle: Puzzle, ladder: Ladder) -> Message | None:
    """If this is the answer that finished its step."""
    is_latest = next(reversed(ladder.answers), None) == puzzle.key and ladder.answers[puzzle.key]
    if not is_latest or ladder.solved[puzzle.rung - 1] != SOLVES_A_RUNG:
        return None
    if ladder.rung:
        return message("Step %(step)s done!", step=puzzle.rung)
    return message("You have climbed the whole ladder!")


def _remarks(puzzle: Puzzle, verdict: Verdict, played: Game) -> list[Message]:
    if not verdict.move:
        if verdict.right and puzzle.graded.winning:
            return [message("The first player can win from here.")]
        if verdict.right:
            return [message("Whoever goes first here loses.")]
        return [message("Every first move here has a winning answer.")] if verdict.replies else []
    left = format_position(played.rules.position(verdict.left))
    remarks = [
        played.describe_move(0, Voice.YOU_DID),
        message("That leaves %(position)s.", position=left),
    ]
    if verdict.right:
        remarks.append(message("Your opponent can't win from there."))
    elif not verdict.refutation:
        remarks.append(message("That was the last move, and it loses."))
    return remarks


def _next(visitor: Visitor, puzzle: Puzzle, ladder: Ladder) -> Link:
    variant, rung, label = puzzle.variant, puzzle.rung, message("Next puzzle")
    chosen = visitor.member.school_class.puzzles if visitor.member else None
    in_set = chosen.numbers if chosen and (chosen.variant, chosen.rung) == (variant, rung) else ()
    if puzzle.number + 1 in in_set:
        return Link(label, puzzle_url(variant, rung, puzzle.number + 1))
    if puzzle.number in in_set:
        return Link(message("Back to the lobby"), url("pupils.lobby"))
    if not ladder.rung:
        return Link(message("On to the challenge"), url("puzzles.index", _anchor=variant))
    rung = rung if ladder.solved[rung - 1] < SOLVES_A_RUNG else ladder.rung
    return Link(label, url("puzzles.another", variant=variant, rung=rung))
