"""Whole games through the arbiter and the sandbox, beside OpenSpiel."""

from __future__ import annotations

from collections.abc import Iterator

from common import TTT, Figure, Run, ttt
from racing import open_spiel, race, ratio, whole_process

RULES = {
    "3x3": [],
    "ultimate": ["--game", "ultimate"],
    "15x15": ["--size", "15", "--in-a-row", "5"],
}
# Enough for about half a second of built-in play.
GAMES = {"3x3": 1_500_000, "ultimate": 250_000, "15x15": 100_000}
READER = "benches/lua/bots/board_reader.lua"


def long_match(player: str, games: int) -> Run:
    return ttt("play", player, player, "--games", games, "--seed", 1)


def measure() -> Iterator[Figure]:
    contests: list[tuple[str, str, int, str, dict[str, float]]] = [
        ("built-in random", "random", 1, "C++", dict.fromkeys(GAMES, 10)),
        ("Lua random", "random_pick", 10, "Python", {"3x3": 4, "ultimate": 3, "15x15": 3}),
        ("Lua, reading the whole board", READER, 30, "Python", {"15x15": 1.5}),
    ]
    for title, player, slowness, language, targets in contests:
        for board, most in GAMES.items():
            games = most // slowness
            match = [player, player, *RULES[board], "--games", games, "--seed", 1, "--jobs", 1]
            ours = whole_process(games, TTT, "play", *match)
            laps = race(ours, open_spiel("games", board, language))
            yield ratio(
                f"{title}, {board}", f"OpenSpiel's {language} bots", laps, targets.get(board)
            )

    yield Figure(
        "ten million built-in games", long_match("random", 10**7).peak_mb, "MB", at_most=30
    )
    few, many = (long_match("random_pick", games).peak_mb for games in (10**5, 10**6))
    note = f"{many:.1f} against {few:.1f} MB"
    yield Figure(
        "a million Lua games", many / few, "x the memory of 100,000", at_most=1.5, note=note
    )
