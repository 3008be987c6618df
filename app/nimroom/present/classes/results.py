"""A class's results as rows. Programs read these, so they stay English."""

from nimroom.actions.classes.overview import Overview

_PER_GAME = ("strategy", "positions", "kept_percent", "guessing_percent")


def results_rows(overview: Overview) -> list[list[str | int]]:
    """A header, then a row a pupil."""
    per_game = [f"{variant}_{part}" for variant in overview.mastery for part in _PER_GAME]
    rows: list[list[str | int]] = [["name", "played", "won", "lost", "rank", *per_game]]
    for line in overview.standings:
        row: list[str | int] = [line.name, line.played, line.won, line.lost, line.rank]
        for variant in overview.mastery:
            found = overview.mastery_of(line.pupil_id, variant)
            row += [str(found.words), found.positions]
            row += [round(100 * s) if found.positions else "" for s in (found.kept, found.guessing)]
        rows.append(row)
    return rows
