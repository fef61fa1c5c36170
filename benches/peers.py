"""Measures the peers in the same run as `ttt`, as work per CPU-second."""

from __future__ import annotations

import itertools
import random
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import pyspiel

GAMES = {
    "3x3": "tic_tac_toe",
    "ultimate": "ultimate_tic_tac_toe",
    "15x15": "gomoku(size=15,connect=5)",
}


class ScriptedBot(pyspiel.Bot):  # type: ignore[misc]
    """The smallest random player that one can write in Python."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self.rng = random.Random(seed)

    def restart_at(self, state: Any) -> None:
        pass

    def step(self, state: Any) -> int:
        return int(self.rng.choice(state.legal_actions()))


def best_rate(work: Callable[[], int], samples: int = 5, seconds: float = 0.2) -> float:
    """The most units per CPU-second of several samples. `work` returns the units that it did."""
    work()
    rates = []
    for _ in range(samples):
        start, units, batch, spent = time.process_time(), 0, 1, 0.0
        while spent < seconds:
            units += sum(work() for _ in range(batch))
            spent = time.process_time() - start
            if spent < seconds / 20:
                batch *= 2  # Keeps the cost of reading the clock out of the figure.
        rates.append(units / spent)
    return max(rates)


@cache
def games_per_second(board: str, in_python: bool) -> float:
    """Random games through OpenSpiel's C++ match runner, with bots in C++ or in Python."""
    game, seeds = pyspiel.load_game(GAMES[board]), itertools.count()
    bots = [
        ScriptedBot(seat + 1) if in_python else pyspiel.make_uniform_random_bot(seat, seat + 1)
        for seat in (0, 1)
    ]

    def play() -> int:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 1

    return best_rate(play)
