"""Whether a rated competition of 120 simple bots gives the same ranks from another seed."""

from __future__ import annotations

import json
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import SIMPLE_BOT, Figure, ttt

BOTS = 120
MATCH = """(roster: ["class/*"], format: Rated(margin: 15), opening: 2,
    size: (7, 6), in_a_row: 4, gravity: true)"""


def measure() -> Iterator[Figure]:
    """The figures of this benchmark."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        for number in range(BOTS):
            (folder / "class" / f"bot{number}.lua").write_text(SIMPLE_BOT % (0.9 * number / BOTS))
        (folder / "class.ron").write_text(MATCH)
        command = ("run", "class.ron", "--jobs", 2, "--json", "--seed")
        runs = [ttt(*command, seed, cwd=folder) for seed in (1, 2)]

    results = [json.loads(run.output) for run in runs]
    assert all(result["settled"] for result in results)
    first, second = ({row["name"]: row["rank"] for row in it["standings"]} for it in results)
    ratings = [row["rating"] for row in results[0]["standings"]]
    note = f"{results[0]['played']:,} games; ratings span {max(ratings) - min(ratings):.0f}"
    seconds = max(run.wall_seconds for run in runs)
    yield Figure("120 bots, until settled", seconds, "s", at_most=60, note=note)
    moved = statistics.median(abs(first[bot] - second[bot]) for bot in first)
    yield Figure("median change of rank between two seeds", moved, "places", at_most=3)
