#!/usr/bin/env python3
"""Draw the README's chart from a saved `gpugraph bench --json`.

    bench/readme_chart.py docs/figures.json -o docs/ladders.svg

It shows each algorithm's ladder on the skewed graph, or else on the first.
"""

from __future__ import annotations

import argparse
import json
import math
import sys
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

WIDTH, MARGIN, TOP, PITCH, GAP = 760, 20, 72, 22, 10
BARS_START, BARS_END, TIMES_END = 160, 560, 640
TITLES = {"bfs": "BFS", "pagerank": "PageRank", "sssp": "SSSP"}

# The picture has its own background, since a page's theme need not be the one that the browser reports.
STYLE = """
text{font:13px system-ui,-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;fill:#1c2128}
.paper{fill:#fff;stroke:#d9dee4}.grid{stroke:#d9dee4}.soft{fill:#59636e;font-size:12px}
.bold{font-weight:600}.title{font-size:16px;font-weight:600}
.cpu{fill:#a9b2bd}.cuda{fill:#4f86c6}.best{fill:#c8601a}
@media (prefers-color-scheme:dark){text{fill:#e4e8ed}.paper{fill:#14171c;stroke:#323a45}.grid{stroke:#323a45}
.soft{fill:#9aa5b1}.cpu{fill:#66717e}.cuda{fill:#5b93d6}.best{fill:#f0954f}}
"""

Record = dict[str, Any]


@dataclass
class Scale:
    """A logarithmic axis from 10^low seconds to `most`."""

    low: int
    most: float

    def place(self, seconds: float) -> float:
        """Return the x of a time."""
        share = (math.log10(seconds) - self.low) / (math.log10(self.most) - self.low)
        return BARS_START + share * (BARS_END - BARS_START)


def spell_seconds(seconds: float) -> str:
    """Spell a time with up to three digits."""
    seconds = float(f"{seconds:.3g}")
    if seconds >= 1:
        return f"{seconds:g} s"
    return f"{seconds * 1e3:g} ms" if seconds >= 1e-3 else f"{seconds * 1e6:g} \N{MICRO SIGN}s"


def spell_factor(factor: float | None) -> str:
    """Spell a speed-up, or nothing if there is none."""
    if factor is None:
        return ""
    return (f"{factor:,.0f}" if factor >= 10 else f"{factor:.2g}") + "\N{MULTIPLICATION SIGN}"


def text(x: float, y: float, words: str, style: str = "", anchor: str = "start") -> str:
    """Return a label whose middle is at y."""
    return f'<text x="{x:.1f}" y="{y + 4:.1f}" class="{style}" text-anchor="{anchor}">{escape(words)}</text>'


def draw_rung(row: Record, y: float, scale: Scale, best: bool) -> list[str]:
    """Return a rung's name, bar, time and speed-up."""
    weight = "bold" if best else ""
    name = f"{'GPU' if row['backend'] == 'cuda' else 'CPU'} {row['strategy']}"
    parts = [text(BARS_START - 8, y, name, weight, "end")]
    if row["status"] != "ok":
        return [*parts, text(TIMES_END, y, row["status"], "soft", "end")]
    length = scale.place(row["compute_seconds"]) - BARS_START
    tone = "best" if best else "cuda" if row["backend"] == "cuda" else "cpu"
    return [
        *parts,
        f'<rect x="{BARS_START}" y="{y - 7}" width="{length:.1f}" height="14" rx="2" class="{tone}"/>',
        text(TIMES_END, y, spell_seconds(row["compute_seconds"]), weight, "end"),
        text(WIDTH - MARGIN, y, spell_factor(row["compute_vs_parallel"]), weight, "end"),
    ]


def draw_ladders(rows: list[Record], scale: Scale) -> tuple[list[str], float]:
    """Return each algorithm's rungs, from the serial CPU to the fastest on the GPU, and the y under them."""
    parts, y = [], TOP
    for algorithm in dict.fromkeys(row["algorithm"] for row in rows):
        ladder = [row for row in rows if row["algorithm"] == algorithm]
        ladder.sort(
            key=lambda row: (
                row["backend"] == "cuda",
                row["strategy"] != "serial",
                -(row["compute_seconds"] or math.inf),
            )
        )
        best = min(ladder, key=lambda row: row["compute_seconds"] or math.inf)
        parts.append(text(MARGIN, y + GAP, TITLES.get(algorithm, algorithm.capitalize()), "bold"))
        y += GAP + PITCH
        for row in ladder:
            parts += draw_rung(row, y, scale, row is best)
            y += PITCH
    return parts, y - PITCH / 2


def draw(result: Record) -> str:
    """Return the whole picture."""
    graph = next((each for each in result["graphs"] if each["shape"] == "skewed"), None) or result["graphs"][0]
    rows = [row for row in result["rows"] if row["graph"] == graph["name"]]
    times = [row["compute_seconds"] for row in rows if row["status"] == "ok"]
    scale = Scale(math.floor(math.log10(min(times) / 1.5)), max(times))
    ladders, bottom = draw_ladders(rows, scale)
    machine = result["machine"]
    title = f"Compute time on {graph['name']}, {graph['edges']:,} edges"
    hardware = f"{machine['gpu'] or 'No GPU'}; {machine['cpu']}, {machine['threads']} threads"
    height = bottom + 54
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:g}" width="{WIDTH}" role="img">',
        f"<title>{escape(title)}</title><style>{STYLE}</style>",
        f'<rect x="0.5" y="0.5" width="{WIDTH - 1}" height="{height - 1:g}" rx="6" class="paper"/>',
        text(MARGIN, 26, title, "title"),
        text(MARGIN, 48, hardware, "soft"),
        text(TIMES_END, TOP + GAP, "median", "soft", "end"),
        text(WIDTH - MARGIN, TOP + GAP, "vs parallel CPU", "soft", "end"),
        text((BARS_START + BARS_END) / 2, bottom + 34, "logarithmic axis; shorter is faster", "soft", "middle"),
    ]
    for power in range(scale.low, math.floor(math.log10(scale.most)) + 1):
        x = scale.place(10.0**power)
        parts.append(f'<path d="M{x:.1f} {TOP + PITCH}V{bottom:g}" class="grid"/>')
        parts.append(text(x, bottom + 14, spell_seconds(10.0**power), "soft", "middle"))
    return "\n".join([*parts, *ladders, "</svg>\n"])


def main() -> None:
    """Read the figures and write the picture."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figures", type=Path, help="the output of `gpugraph bench --json`")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the SVG file to write")
    arguments = parser.parse_args()
    try:
        picture = draw(json.loads(arguments.figures.read_text(encoding="utf-8"))["result"])
        arguments.output.write_text(picture, encoding="utf-8")
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}; check the path")
    except (LookupError, TypeError, ValueError):
        sys.exit(f"{arguments.figures}: this has no timed ladder; make it with `gpugraph bench --json`")


if __name__ == "__main__":
    main()
