"""Sets a command of ours against a peer's, turn about, so that both meet the same load."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import dataclass

from common import ROOT, Figure, run

# Laps take about as long on both sides: shorter ones would catch more lulls in the load.
ROUNDS = 9


@dataclass(frozen=True)
class Lap:
    """One run's work per CPU-second, and the memory of its largest process."""

    rate: float
    peak_mb: float


def whole_process(units: int, *command: object) -> Callable[[], Lap]:
    """A command that does this much work. Its start and its workers count against it."""

    def lap() -> Lap:
        result = run(*command)
        return Lap(units / result.cpu_seconds, result.peak_mb)

    return lap


def open_spiel(*arguments: str) -> Callable[[], Lap]:
    """A piece of OpenSpiel, which times itself. Its memory includes Python's."""

    def lap() -> Lap:
        result = run(sys.executable, ROOT / "benches/peers.py", *arguments)
        return Lap(float(result.output), result.peak_mb)

    return lap


def race(ours: Callable[[], Lap], theirs: Callable[[], Lap]) -> tuple[Lap, Lap]:
    """Each side's best lap, as other load only ever slows one."""
    rounds = [(ours(), theirs()) for _ in range(ROUNDS)]
    best = [max(laps, key=lambda lap: lap.rate) for laps in zip(*rounds, strict=True)]
    return best[0], best[1]


def ratio(name: str, peer: str, laps: tuple[Lap, Lap], at_least: float | None) -> Figure:
    ours, theirs = laps
    rates = f"{ours.rate:,.0f} against {theirs.rate:,.0f} a CPU-second"
    memory = f"{ours.peak_mb:.0f} against {theirs.peak_mb:.0f} MB"
    return Figure(name, ours.rate / theirs.rate, f"x {peer}", at_least, note=f"{rates}, {memory}")
