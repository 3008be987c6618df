"""Several versions' lessons, side by side."""

from statistics import median

from tests.benchmarks.report import figure, table


def _cell(values):
    if len(set(values)) < 2:
        return figure(values[0]) if values else "-"
    return f"{figure(median(values))} ({figure(min(values))} to {figure(max(values))})"


def _ratio(ours, theirs):
    return f"{median(ours) / median(theirs):.2f}" if ours and theirs and median(theirs) else "-"


def side_by_side(title, names, runs):
    """`runs` has a list for each name, of each run's figures. Ratios are the first to another."""
    rows = []
    for measure in dict.fromkeys(key for own in runs for run in own for key in run):
        ours, *others = ([run[measure] for run in own if measure in run] for own in runs)
        cells = [cell for theirs in others for cell in (_cell(theirs), _ratio(ours, theirs))]
        rows.append((measure, _cell(ours), *cells))
    header = [cell for name in names[1:] for cell in (name, f"{names[0]} ÷ {name}")]
    table(title, ("Measure", names[0], *header), rows)
