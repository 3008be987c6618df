"""What a pupil's own, unaided choice shows: in a class game, a vote, or practice."""

from nimroom.actions.playing.access import GameAccess
from nimroom.learning.mastery import judge
from nimroom.match.match import Opponent, Origin
from nimroom.match.seats import WholeClass
from nimroom.rules.setup import Setup
from nimroom.rules.variant import Move
from nimroom.store.evidence import Evidence


def evidence_of(before: GameAccess, move: Move, voter: str | None = None) -> Evidence | None:
    match, member = before.match, before.visitor.member
    is_practice = (
        match.opponent is Opponent.COMPUTER
        and not match.undone
        and match.origin is not Origin.STUDY
        and not isinstance(match.players.one, WholeClass)
    )
    if not member or match.hint or not (before.class_id or is_practice):
        return None
    rules, state = match.game.rules, match.game.state
    attempt = judge(rules, state, rules.apply(state, move))
    faced = Setup(rules, state, dignity=False)
    mover = before.shared.holders[match.turn] if before.shared and match.turn else None
    pupil_id = voter or (mover if before.class_id and mover else member.pupil.id)
    class_id, now = member.pupil.class_id, before.visitor.now
    return Evidence(pupil_id, class_id, faced, attempt, str(move), now) if attempt else None
