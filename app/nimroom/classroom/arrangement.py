"""The teacher's choices about who plays in the next round, and pairing around them."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from nimroom.classroom.pairing import History, Pair, Pairing, pair_pupils


@dataclass(frozen=True)
class Arrangement:
    out: tuple[str, ...] = ()  # pupils who sit the round out
    pairs: tuple[Pair, ...] = ()


def pair_class(
    devices: Mapping[str, str],
    arrangement: Arrangement,
    history: History,
    method: Pairing,
    rng: Random,
) -> list[Pair]:
    """`devices` has each player's device, in order of joining.

    Pupils who share one play each other. A fixed pair counts only if both are playing.
    """
    fixed = [pair for pair in arrangement.pairs if all(p is None or p in devices for p in pair)]
    in_fixed = {pupil for pair in fixed for pupil in pair}
    groups: dict[str, list[str]] = {}
    for pupil, device in devices.items():
        if pupil not in in_fixed:
            groups.setdefault(device, []).append(pupil)
    sharing = [group for group in groups.values() if len(group) > 1]
    grouped = {pupil for group in sharing for pupil in group}
    alone = [pupil for pupil in devices if pupil not in grouped]
    pairs = pair_pupils(alone, history, method, rng, fixed) if alone else []
    for group in sharing:
        pairs += pair_pupils(group, history, method, rng)
    return pairs
