"""HTML reports: of 200 bots and 39,800 games of Ultimate, and of 132 long games on 64x64."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, TTT, Figure, best_of, run, ttt

BOTS = 200
BOT = "function move(game) return game.moves[math.random(#game.moves)] end\n"
MATCH = 'Match(game: "ultimate", format: RoundRobin, roster: ["class/*"], seed: 1)\n'
# Nobody completes such a line, so every game has 4,096 moves.
LARGE = 'Match(size: 64, in_a_row: 32, format: RoundRobin, roster: ["class/*"], seed: 1)\n'
LARGE_BOTS = 12


def measure() -> Iterator[Figure]:
    yield from many_games()
    yield from large_boards()


def hold(folder: Path, bots: int, match: str) -> None:
    (folder / "class").mkdir()
    for number in range(bots):
        (folder / f"class/bot{number}.lua").write_text(BOT)
    (folder / "class.ron").write_text(match)
    ttt("run", "class.ron", cwd=folder)


def large_boards() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hold(folder, LARGE_BOTS, LARGE)
        written = best_of(3, TTT, "report", "results/class.db", "-o", "report.html", cwd=folder)
        title = "Report of 132 games on 64x64"
        yield Figure(f"{title}: writing", written.cpu_seconds, "CPU s", at_most=3)
        yield Figure(f"{title}: memory", written.peak_mb, "MB", at_most=100)


def many_games() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        hold(folder, BOTS, MATCH)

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

        each = ttt("report", "results/class.db", "--each", "pages", cwd=folder)
        yield Figure("A page for each of 200 entrants", each.cpu_seconds, "CPU s")
