"""The HTML report of 200 bots and 39,800 games of Ultimate: writing it, and opening it."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, TTT, Figure, best_of, run, ttt

BOTS = 200
BOT = "function move(game) return game.moves[math.random(#game.moves)] end\n"
MATCH = 'Match(game: "ultimate", format: RoundRobin, roster: ["class/*"], seed: 1)\n'


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        for number in range(BOTS):
            (folder / f"class/bot{number}.lua").write_text(BOT)
        (folder / "class.ron").write_text(MATCH)
        ttt("run", "class.ron", cwd=folder)

        page = folder / "report.html"
        written = best_of(3, TTT, "report", "results/class.db", "-o", page, cwd=folder)
        yield Figure("Report of 39,800 games: writing", written.cpu_seconds, "CPU s", at_most=5)
        yield Figure("Report of 39,800 games: memory", written.peak_mb, "MB")
        yield Figure("Report of 39,800 games: size", page.stat().st_size / 1e6, "MB", at_most=10)

        opened = run("node", ROOT / "tests/browser/time_to_open.js", page)
        yield Figure(
            "Report of 39,800 games: opening",
            float(opened.output),
            "s",
            at_most=2,
            note="until the standings are painted",
        )
