"""What every benchmark needs: running the shipped binary, and a figure to report."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TTT = Path(os.environ.get("TTT", ROOT / "target/release/ttt"))
# Takes the share of its moves in which it looks for a win or a block.
SIMPLE_BOT = """function move(game)
  if math.random() < %f then
    for _, seat in ipairs { game.me, 3 - game.me } do
      for _, cell in ipairs(game.moves) do if game:wins(cell, seat) then return cell end end
    end
  end
  return game.moves[math.random(#game.moves)]
end
"""


@dataclass(frozen=True)
class Run:
    """One command's cost. CPU time counts its workers; memory is its largest process."""

    cpu_seconds: float
    wall_seconds: float
    peak_mb: float
    output: str


@dataclass(frozen=True)
class Figure:
    """One line of the report. It meets its target within `at_least` and `at_most`."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None
    note: str = ""


def run(*command: object, cwd: Path = ROOT, allowed: tuple[int, ...] = (0,)) -> Run:
    """Runs a command under GNU time, whose small size does not mask the command's memory."""
    with tempfile.NamedTemporaryFile("r") as memory, tempfile.TemporaryFile("w+") as output:
        words = ["/usr/bin/time", "-q", "-f", "%M", "-o", memory.name, *map(str, command)]
        start = time.perf_counter()
        child = subprocess.Popen(words, cwd=cwd, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode not in allowed:
            raise RuntimeError(f"{command} ended with status {child.returncode}")
        output.seek(0)
        return Run(usage.ru_utime + usage.ru_stime, wall, int(memory.read()) / 1024, output.read())


def ttt(*arguments: object, cwd: Path = ROOT, allowed: tuple[int, ...] = (0,)) -> Run:
    """Runs the release build."""
    return run(TTT, *arguments, cwd=cwd, allowed=allowed)


def best_of(samples: int, *command: object, cwd: Path = ROOT) -> Run:
    """The sample that took the least CPU time, as other load only ever adds to it."""
    return min((run(*command, cwd=cwd) for _ in range(samples)), key=lambda it: it.cpu_seconds)
