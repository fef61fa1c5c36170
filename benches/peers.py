"""Runs one piece of OpenSpiel, and prints its work per CPU-second. Its start is not counted."""

from __future__ import annotations

import itertools
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import pyspiel

GAMES = {
    "3x3": "tic_tac_toe",
    "ultimate": "ultimate_tic_tac_toe",
    "15x15": "gomoku(size=15,connect=5)",
    "connect_four": "connect_four",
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


def rate(work: Callable[[], int], seconds: float = 0.5) -> float:
    """Units per CPU-second, after a warm-up. `work` returns the units that it did."""
    work()
    start, units, batch, spent = time.process_time(), 0, 1, 0.0
    while spent < seconds:
        units += sum(work() for _ in range(batch))
        spent = time.process_time() - start
        if spent < seconds / 20:
            batch *= 2  # Keeps the cost of reading the clock out of the figure.
    return units / spent


def games_per_second(board: str, language: str) -> float:
    """Random games through OpenSpiel's C++ match runner, with bots in C++ or in Python."""
    game, seeds = pyspiel.load_game(GAMES[board]), itertools.count()
    bots = [
        ScriptedBot(seat + 1)
        if language == "Python"
        else pyspiel.make_uniform_random_bot(seat, seat + 1)
        for seat in (0, 1)
    ]

    def play() -> int:
        pyspiel.evaluate_bots(game.new_initial_state(), bots, next(seeds))
        return 1

    return rate(play)


def mcts_bot(game: Any, simulations: int, seed: int, solve: bool) -> Any:
    return pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=2.0,
        max_simulations=simulations,
        max_memory_mb=1_000,
        solve=solve,
        seed=seed,
        verbose=False,
    )


def simulations_per_second() -> float:
    """The C++ tree search, on the empty board of Ultimate."""
    game = pyspiel.load_game(GAMES["ultimate"])
    bot = mcts_bot(game, 10_000, 1, solve=False)
    return rate(lambda: int(bot.mcts_search(game.new_initial_state()).explore_count))


if __name__ == "__main__":
    print(games_per_second(*sys.argv[2:]) if sys.argv[1] == "games" else simulations_per_second())
