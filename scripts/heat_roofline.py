#!/usr/bin/env python3
"""Draws docs/pictures/heat-roofline.svg from the table under "Roofline" in docs/performance.md."""

import math
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"
MEMORY_GB_PER_SECOND = 3350
ARITHMETIC_GCELLS_PER_SECOND = 6700
LEFT, RIGHT, TOP, BOTTOM = 70, 700, 20, 350
X_RANGE, Y_RANGE = (0.08, 8.0), (150.0, 10_000.0)


@dataclass
class Point:
    name: str
    updates_per_byte: float
    gcells_per_second: float


def read_points() -> list[Point]:
    section = (DOCS / "performance.md").read_text().split("### Roofline")[1].split("\n#")[0]
    rows = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")][2:]
    return [Point(row[0].strip(), 1 / float(row[1]), float(row[2].replace(",", ""))) for row in rows]


def share(value: float, ends: tuple[float, float]) -> float:
    return math.log(value / ends[0]) / math.log(ends[1] / ends[0])


def place(x: float, y: float) -> tuple[int, int]:
    return round(LEFT + share(x, X_RANGE) * (RIGHT - LEFT)), round(BOTTOM - share(y, Y_RANGE) * (BOTTOM - TOP))


def line(points: list[tuple[float, float]], colour: str, width: int) -> str:
    corners = " ".join("{},{}".format(*place(*point)) for point in points)
    return f'<polyline points="{corners}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def text(x: float, y: float, words: str, shift: tuple[int, int], anchor: str = "start") -> str:
    left, top = place(x, y)
    return f'<text x="{left + shift[0]}" y="{top + shift[1]}" text-anchor="{anchor}">{words}</text>'


def draw(points: list[Point]) -> list[str]:
    parts = []
    for x in (0.1, 0.2, 0.5, 1, 2, 5):
        parts += [line([(x, y) for y in Y_RANGE], "#e3e6ea", 1), text(x, Y_RANGE[0], str(x), (0, 18), "middle")]
    for y in (200, 500, 1000, 2000, 5000, 10_000):
        parts += [line([(x, y) for x in X_RANGE], "#e3e6ea", 1), text(X_RANGE[0], y, f"{y:,}", (-6, 5), "end")]
    ridge = ARITHMETIC_GCELLS_PER_SECOND / MEMORY_GB_PER_SECOND
    roof = [(x, min(x, ridge) * MEMORY_GB_PER_SECOND) for x in (X_RANGE[0], ridge, X_RANGE[1])]
    parts += [
        line(roof, "#1c2128", 2),
        text(0.4, 0.4 * MEMORY_GB_PER_SECOND, f"memory: {MEMORY_GB_PER_SECOND:,} GB/s", (-8, -8), "end"),
        text(*roof[2], f"arithmetic: {ARITHMETIC_GCELLS_PER_SECOND:,} Gcell/s", (-4, -8), "end"),
        text(0.8, Y_RANGE[0], "Cell updates for each byte moved to or from memory", (0, 42), "middle"),
        f'<text transform="translate(16 {(TOP + BOTTOM) // 2}) rotate(-90)" text-anchor="middle">Gcell/s</text>',
    ]
    # Points crowd together, so their names stand in a column, each on a leader.
    lowest_name = -math.inf
    for point in sorted(points, key=lambda each: (-round(each.gcells_per_second, -1), -each.updates_per_byte)):
        x, y = place(point.updates_per_byte, point.gcells_per_second)
        lowest_name = max(y + 6, lowest_name + 18)
        parts += [
            f'<line x1="{x}" y1="{y}" x2="{x + 46}" y2="{lowest_name - 5}" stroke="#8a94a3"/>',
            f'<circle cx="{x}" cy="{y}" r="4" fill="#0b5fd0"/>',
            f'<text x="{x + 50}" y="{lowest_name}">{point.name}</text>',
        ]
    return parts


def main() -> None:
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 720 405" font-family="sans-serif" font-size="14">'
    parts = [head, '<rect width="720" height="405" fill="white"/>', *draw(read_points()), "</svg>\n"]
    (DOCS / "images" / "heat-roofline.svg").write_text("\n".join(parts))


if __name__ == "__main__":
    main()
