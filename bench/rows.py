"""A result of the benchmark, and the table of all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Unit = Literal["s", "bytes", "count", "percent"]


@dataclass(frozen=True)
class Row:
    """Less is better for `ours`. Build one with `faster`, `within`, `at_most` or `figure`."""

    work: str
    unit: Unit
    ours: float
    baseline: float | None = None
    against: str = ""  # what the baseline is
    ratio: str = ""
    target: str = ""
    met: bool | None = None  # None without a target


def show(value: float, unit: Unit) -> str:
    all_scales: dict[Unit, list[tuple[float, str]]] = {
        "s": [(1, " s"), (1e-3, " ms"), (1e-6, " µs")],
        "bytes": [(1e9, " GB"), (1e6, " MB"), (1e3, " kB"), (1, " B")],
        "count": [(1, "")],
        "percent": [(1, "%")],
    }
    scales = all_scales[unit]
    scale, suffix = next((pair for pair in scales if value >= pair[0]), scales[-1])
    return _digits(value / scale) + suffix


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def faster(
    work: str, ours: float, baseline: float, times: float | None, against: str = "pangenome-range", unit: Unit = "s"
) -> Row:
    """`ours` must be at most `baseline / times`: so many times as fast, or as small."""
    ratio = baseline / ours
    target, met = ("", None) if times is None else (f"≥ {times:g}x", ratio >= times)
    return Row(work, unit, ours, baseline, against, f"{_digits(ratio)}x", target, met)


def within(work: str, ours: float, baseline: float, times: float, against: str, unit: Unit = "s") -> Row:
    """`ours` must be at most `baseline * times`."""
    ratio = ours / baseline
    return Row(work, unit, ours, baseline, against, f"{_digits(ratio)} of it", f"≤ {times:g} of it", ratio <= times)


def at_most(work: str, ours: float, limit: float, unit: Unit = "s") -> Row:
    return Row(work, unit, ours, target=f"≤ {show(limit, unit)}", met=ours <= limit)


def figure(work: str, ours: float, unit: Unit = "s") -> Row:
    """A measurement with no target."""
    return Row(work, unit, ours)


def cells(row: Row) -> list[str]:
    baseline = "" if row.baseline is None else f"{show(row.baseline, row.unit)} ({row.against})"
    verdict = {True: "yes", False: "NO", None: ""}[row.met]
    return [row.work, show(row.ours, row.unit), baseline, row.ratio, row.target, verdict]


def table(rows: Sequence[Row]) -> str:
    """Markdown, padded so that it also reads well on a terminal."""
    lines = [["Work", "pngr", "Baseline", "Ratio", "Target", "Met"], *map(cells, rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
