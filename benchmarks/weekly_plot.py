"""Counts by week, as a small SVG chart."""

from collections.abc import Mapping, Sequence

_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 640, 280, 40, 160, 36, 44
_COLOURS = ("#1f6f4a", "#b3261e")
_GRID = 20


def plot(title: str, lines: Mapping[str, Sequence[int]], ceiling: int, ringed: Sequence[int]) -> str:
    """`ceiling` is drawn as a dashed line, and the weeks in `ringed` get a ring."""
    weeks, top = len(next(iter(lines.values()))), (ceiling // _GRID + 1) * _GRID

    def x(week: int) -> float:
        return round(_LEFT + week * (_WIDTH - _LEFT - _RIGHT) / (weeks - 1), 1)

    def y(count: int) -> float:
        return round(_HEIGHT - _BOTTOM - count * (_HEIGHT - _TOP - _BOTTOM) / top, 1)

    def level(count: int, style: str) -> str:
        return f'<path d="M{x(0)} {y(count)}H{x(weeks - 1)}" {style}/>'

    def text(left: float, down: float, words: object, style: str = "") -> str:
        return f'<text x="{left}" y="{down + 4}" {style}>{words}</text>'

    parts = [
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        text(_LEFT, 14, title, 'font-weight="bold"'),
    ]
    for count in range(0, top + 1, _GRID):
        parts += [level(count, 'stroke="#e4e4e4"'), text(_LEFT - 8, y(count), count, 'text-anchor="end"')]
    parts += [text(x(week), y(0) + 14, week, 'text-anchor="middle"') for week in range(weeks)]
    parts += [
        text(_LEFT, _HEIGHT - 12, "Week. A ring marks a rule set that was promoted."),
        level(ceiling, 'stroke="#555" stroke-dasharray="4"'),
        text(x(weeks - 1) + 10, y(ceiling) - 3, f"Most possible: {ceiling}"),
    ]
    for (name, counts), colour in zip(lines.items(), _COLOURS, strict=False):
        points = " ".join(f"{x(week)},{y(count)}" for week, count in enumerate(counts))
        parts += [
            f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>',
            *(
                f'<circle cx="{x(n)}" cy="{y(counts[n])}" r="4" fill="white" stroke="{colour}"/>'
                for n in ringed
            ),
            text(x(weeks - 1) + 10, y(counts[-1]), f"{name}: {counts[-1]}", f'fill="{colour}"'),
        ]
    font = 'font-family="sans-serif" font-size="12"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" {font}>'
    return "\n".join([opening, *parts, "</svg>\n"])
