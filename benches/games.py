"""Whole games through the arbiter and the sandbox, beside OpenSpiel."""

from __future__ import annotations

from collections.abc import Iterator

import peers
from common import TTT, Figure, Run, best_of, ttt

RULES = {
    "3x3": [],
    "ultimate": ["--game", "ultimate"],
    "15x15": ["--size", "15", "--in-a-row", "5"],
}
# Enough for about half a second of built-in play.
GAMES = {"3x3": 1_500_000, "ultimate": 300_000, "15x15": 100_000}
READER = "benches/lua/bots/board_reader.lua"


def rate(player: str, board: str, games: int) -> float:
    """Games per CPU-second of a player against itself, workers counted."""
    match = ["play", player, player, *RULES[board], "--games", games, "--seed", 1, "--jobs", 1]
    return games / best_of(3, TTT, *match).cpu_seconds


def long_match(player: str, games: int) -> Run:
    return ttt("play", player, player, "--games", games, "--seed", 1)


def measure() -> Iterator[Figure]:
    contests = [
        ("built-in random", "random", 1, False, 10),
        ("Lua random", "random_pick", 10, True, 3),
        ("Lua, reading the whole board", READER, 30, True, None),
    ]
    for title, player, slowness, in_python, target in contests:
        for board, games in GAMES.items():
            ours, theirs = (
                rate(player, board, games // slowness),
                peers.games_per_second(board, in_python),
            )
            peer = "Python bots" if in_python else "C++ loop"
            note = f"{ours:,.0f} against {theirs:,.0f} games a CPU-second"
            yield Figure(
                f"{title}, {board}", ours / theirs, f"x OpenSpiel's {peer}", target, note=note
            )

    yield Figure(
        "ten million built-in games", long_match("random", 10**7).peak_mb, "MB", at_most=30
    )
    few, many = (long_match("random_pick", games).peak_mb for games in (10**5, 10**6))
    note = f"{many:.1f} against {few:.1f} MB"
    yield Figure(
        "a million Lua games", many / few, "x the memory of 100,000", at_most=1.5, note=note
    )
