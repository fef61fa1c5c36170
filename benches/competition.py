"""A class's round robin: playing and storing it, running it again, and how that grows."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, Figure, Run, ttt

BOTS = 120
GAMES = BOTS * (BOTS - 1)
PRINTER = """function move(game)
  for line = 1, 400 do print("depth", line, "score", math.random(1000)) end
  return game.moves[math.random(#game.moves)]
end
"""


def write_class(folder: Path, example: str, count: int) -> None:
    """A match file, and that many different copies of an example bot."""
    source = (ROOT / "players" / f"{example}.lua").read_text()
    (folder / "class").mkdir()
    for number in range(count):
        (folder / "class" / f"bot{number}.lua").write_text(f"{source}\n-- copy {number}\n")
    (folder / "class.ron").write_text('(roster: ["class/*"], format: RoundRobin, seed: 1)')


def hold(folder: Path, played: int, *flags: object) -> Run:
    """Runs the match, and checks that it played this many games."""
    run = ttt("run", "class.ron", "--json", *flags, cwd=folder)
    if (found := json.loads(run.output)["played"]) != played:
        raise RuntimeError(f"{found} games were played, not {played}")
    return run


def afresh(folder: Path, played: int, *flags: object) -> Run:
    """The quickest of three runs, each with no results to start from."""
    runs = []
    for _ in range(3):
        (folder / "results/class.db").unlink(missing_ok=True)
        runs.append(hold(folder, played, *flags))
    return min(runs, key=lambda run: run.wall_seconds)


def simple_bots(folder: Path) -> Iterator[Figure]:
    """The figures in which storing weighs the most."""
    write_class(folder, "random_pick", BOTS)
    first = afresh(folder, GAMES, "--jobs", 2)
    cpu = f"{first.cpu_seconds:.2f} s of CPU"
    yield Figure(
        "Round robin of 120 Lua bots, stored", first.wall_seconds, "s", at_most=3, note=cpu
    )
    yield Figure("The same, nothing changed", hold(folder, 0).wall_seconds, "s", at_most=1)

    tenfold = afresh(folder, 10 * GAMES, "--jobs", 2, "--games", 20)
    growth = tenfold.cpu_seconds / first.cpu_seconds
    yield Figure("CPU time of ten times the games", growth, "x", at_most=10)

    million = [
        hold(folder, 61 * GAMES, "--jobs", 2, "--games", 142),
        hold(folder, 0, "--games", 142),
        ttt("report", "results/class.db", "-o", "standings.csv", cwd=folder),
    ]
    peak = max(run.peak_mb for run in million)
    disk = f"{(folder / 'results/class.db').stat().st_size / 2**20:.0f} MB on disk"
    yield Figure("A million games: store, reuse, report", peak, "MB", at_most=300, note=disk)
    first_run = ttt("report", "results/class.db", "--run", 1, cwd=folder)
    yield Figure("The standings of a small run in that file", first_run.wall_seconds, "s")


def printing_bots(folder: Path) -> Iterator[Figure]:
    """What prints cost on disk."""
    (folder / "class").mkdir()
    for number in range(38):
        (folder / "class" / f"bot{number}.lua").write_text(f"{PRINTER}-- copy {number}\n")
    (folder / "class.ron").write_text('(roster: ["class/*"], format: RoundRobin, game: "ultimate")')
    hold(folder, 38 * 37)
    size = (folder / "results/class.db").stat().st_size / 2**20
    yield Figure("38 Ultimate bots that print 400 lines a move", size, "MB", at_most=30)


def thinking_bots(folder: Path) -> Iterator[Figure]:
    """How well a second core is used."""
    write_class(folder, "monte_carlo", 8)
    one, two = (afresh(folder, 8 * 7 * 2, "--games", 4, "--jobs", jobs) for jobs in (1, 2))
    gain = one.wall_seconds / two.wall_seconds
    yield Figure("Two jobs against one, on bots that think", gain, "x", at_least=1.8)


def measure() -> Iterator[Figure]:
    """Every figure of this benchmark."""
    for part in (simple_bots, printing_bots, thinking_bots):
        with tempfile.TemporaryDirectory() as folder:
            yield from part(Path(folder))
