"""What listed pupils are called: their given name, and as much of the family name as it takes."""

from collections import defaultdict
from collections.abc import Sequence

from nimroom.classroom.class_lists.person_names import ListedPupil
from nimroom.classroom.names import clip, letters_of, name_key, numbered
from nimroom.rules.names import LONGEST_NAME

_LONGEST_ENDING = 20


def longer_names(pupil: ListedPupil) -> list[str]:
    """From "Amelia C" to "Amelia Clark". A long given name gives way to the family name."""
    family = pupil.family.title() if pupil.family.isupper() else pupil.family
    letters = letters_of(clip(family, max(_LONGEST_ENDING, LONGEST_NAME - 1 - len(pupil.given))))
    endings = (
        "".join(letters[: end + 1]) for end, last in enumerate(letters) if last not in " -'’"
    )
    return [f"{clip(pupil.given, LONGEST_NAME - 1 - len(end))} {end}" for end in endings]


def namesakes(pupils: Sequence[ListedPupil]) -> list[list[int]]:
    """The pupils' places in the list, grouped by given name."""
    groups = defaultdict(list)
    for index, pupil in enumerate(pupils):
        groups[name_key(clip(pupil.given, LONGEST_NAME))].append(index)
    return list(groups.values())


def short_names(pupils: Sequence[ListedPupil]) -> list[str]:
    """A different name for each pupil, which depends on the list alone."""
    names = [clip(pupil.given, LONGEST_NAME) for pupil in pupils]
    for group in namesakes(pupils):
        families = {name_key(pupils[index].family) for index in group}
        for index in group if len(group) > 1 else ():
            names[index] = _told_apart(pupils[index], families)
    wanted = {name_key(name) for name in names}
    used: set[str] = set()
    for index, name in enumerate(names):
        if name_key(name) in used:
            names[index] = numbered(name, wanted | used)
        used.add(name_key(names[index]))
    return names


def _told_apart(pupil: ListedPupil, families: set[str]) -> str:
    own = name_key(pupil.family)
    shared = max((_shared_start(own, other) for other in families - {own}), default=0)
    options = longer_names(pupil) or [clip(pupil.given, LONGEST_NAME)]
    return next((name for name in options if _ends_past(name, own, shared)), options[-1])


def _shared_start(a: str, b: str) -> int:
    differences = (at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differences, min(len(a), len(b)))


def _ends_past(name: str, family_key: str, shared: int) -> bool:
    """Whether the name ends with more of the family name than its first `shared` letters."""
    key = name_key(name)
    ends = range(shared + 1, len(family_key) + 1)
    return any(key.endswith(f" {family_key[:end]}") for end in ends)
