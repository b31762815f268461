"""Draws a reliability plot as SVG from `storysum eval --json` reports, one a line on standard input."""

import json
import sys

LEFT, TOP, SIDE = 56, 16, 300
COLOURS = ["#0b6e99", "#c2410c", "#4d7c0f"]
DASHES = ["none", "7 3", "2 3"]
# A tenth of confidence with fewer answers than this is mostly noise.
LEAST_ANSWERS = 10


def place(confidence: float, accuracy: float) -> tuple[float, float]:
    return round(LEFT + SIDE * confidence / 100, 1), round(TOP + SIDE * (1 - accuracy / 100), 1)


def axes() -> list[str]:
    parts = [f'<path d="M{LEFT} {TOP + SIDE}l{SIDE} -{SIDE}" stroke="#888"/>']
    for percent in range(0, 101, 20):
        x, y = place(percent, percent)
        parts.append(f'<path d="M{x} {TOP}v{SIDE}M{LEFT} {y}h{SIDE}" stroke="#e4e4e4"/>')
        parts.append(f'<text x="{x}" y="{TOP + SIDE + 16}" text-anchor="middle">{percent}</text>')
        parts.append(f'<text x="{LEFT - 6}" y="{y + 4}" text-anchor="end">{percent}</text>')
    parts.append(f'<text x="{LEFT + SIDE / 2}" y="{TOP + SIDE + 36}" text-anchor="middle">confidence (%)</text>')
    parts.append(f'<text transform="translate(18 {TOP + SIDE / 2}) rotate(-90)" text-anchor="middle">right (%)</text>')
    return parts


def curve(index: int, name: str, tenths: list[dict[str, float]]) -> list[str]:
    colour, y = COLOURS[index % len(COLOURS)], TOP + 16 + 18 * index
    stroke = f'fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{DASHES[index % len(DASHES)]}"'
    points = [place(t["mean_confidence"], t["accuracy"]) for t in tenths if t["problems"] >= LEAST_ANSWERS]
    return [
        f'<polyline points="{" ".join(f"{x},{y}" for x, y in points)}" {stroke}/>',
        *(f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in points),
        f'<path d="M{LEFT + 8} {y}h24" {stroke}/><text x="{LEFT + 38}" y="{y + 4}">{name}</text>',
    ]


def main() -> None:
    parts = ['<rect width="100%" height="100%" fill="white"/>', *axes()]
    for index, report in enumerate(map(json.loads, sys.stdin)):
        parts += curve(index, report["set"], report["reliability"])
    size = f'width="{LEFT + SIDE + 20}" height="{TOP + SIDE + 48}"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">')
    print(*parts, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
