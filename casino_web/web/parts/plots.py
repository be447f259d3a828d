"""These place the points of a line chart and the bars of a table. Templates draw them as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

SIZE = 1000


class Plot(NamedTuple):
    #: An SVG path within a square of `SIZE`, and the same closed down to its foot.
    line: str
    area: str
    #: Round values for the grid lines, from the top down, evenly spaced.
    ticks: list[int]
    #: A darker area within the first.
    core: str = ""

    @property
    def grid(self) -> list[int]:
        return [SIZE * line // (len(self.ticks) - 1) for line in range(len(self.ticks))]


def plot(points: Sequence[tuple[int, float]], ticks: list[int] | None = None) -> Plot:
    """Plot two points or more, whose x rises."""
    ticks = ticks or _round_ticks([y for _, y in points])
    (first, _), (last, _), top, bottom = points[0], points[-1], ticks[0], ticks[-1]
    line = "M" + " ".join(
        f"{(x - first) / (last - first) * SIZE:.0f},{(top - y) / (top - bottom) * SIZE:.0f}"
        for x, y in points
    )
    return Plot(line, f"{line}V{SIZE}H0Z", ticks)


def plots(series: Sequence[Sequence[tuple[int, float]]]) -> list[Plot]:
    ticks = _round_ticks([y for points in series for _, y in points])
    return [plot(points, ticks) for points in series]


def fans(series: Sequence[Mapping[int, Sequence[float]]]) -> list[Plot]:
    """Plot fans on the same axes. Each x has five rising values: a middle, within two bands."""
    ticks = _round_ticks([y for bands in series for values in bands.values() for y in values])
    return [_fan(bands, ticks) for bands in series]


def banded(bands: Mapping[int, Sequence[float]]) -> Plot:
    """Plot a line from zero up, within a band that is cut off where it would dwarf the line.

    Each x has three rising values.
    """
    ticks = _round_ticks(
        [0, *(min(high, 1.5 * middle + 500) for _, middle, high in bands.values())]
    )
    cut = {x: (low, *[mid] * 3, min(high, ticks[0])) for x, (low, mid, high) in bands.items()}
    return _fan(cut, ticks)


def _fan(bands: Mapping[int, Sequence[float]], ticks: list[int]) -> Plot:
    def line(at: int) -> list[str]:
        return plot([(x, values[at]) for x, values in bands.items()], ticks).line[1:].split()

    def between(low: int, high: int) -> str:
        return f"M{' '.join([*line(low), *reversed(line(high))])}Z"

    return Plot(f"M{' '.join(line(2))}", between(0, 4), ticks, between(1, 3))


def bar(value: float, among: Iterable[float], *, centred: bool = False) -> tuple[float, float]:
    """Return a bar's left edge and its width, in percent of a track that the largest fills."""
    zero = 50 if centred else 0  # from which losses run left
    length = (100 - zero) * value / (max(map(abs, among)) or 1)
    return round(zero + min(length, 0), 1), round(max(abs(length), 0.8), 1)


def _round_ticks(values: list[float]) -> list[int]:
    low, high = min(values), max(values)
    rough = max((high - low) / 4, 100)
    power = 10 ** floor(log10(rough))
    step = next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough)
    bottom = floor(low / step)
    return [tick * step for tick in range(max(ceil(high / step), bottom + 1), bottom - 1, -1)]


def evenly(last: int, most: int) -> list[int]:
    """Return up to `most` numbers, spread evenly from 1 to `last` and ending on it."""
    return sorted({ceil(last * step / most) for step in range(1, most + 1)})
