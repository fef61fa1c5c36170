"""Connect Four beside OpenSpiel and BitBully, and the built-ins under other rule variants."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Iterator

import bitbully
from common import TTT, Figure, best_of, ttt
from racing import open_spiel, race, ratio, whole_process

CONNECT_FOUR = ("--size", "7x6", "--in-a-row", 4, "--gravity")
COLUMNS = "abcdefg"
POSITIONS = 60
VARIANTS = [
    "--size 7x6 --in-a-row 4 --gravity",
    "--size 10x8 --in-a-row 5 --gravity",
    "--size 9x7 --in-a-row 4 --gravity --wrap --blocked e5",
    "--size 7x6 --in-a-row 4 --gravity --misere",
    "--size 8x7 --in-a-row 4 --gravity --misere",
    "--size 7x6 --in-a-row 3 --gravity --misere",
    "--size 6 --in-a-row 3 --misere",
    "--size 6 --in-a-row 4 --misere",
    "--size 9 --in-a-row 5 --exact --wrap",
    "--game ultimate --misere",
    "--game ultimate --blocked e5,b2,h8",
]


def measure() -> Iterator[Figure]:
    games = 1_000_000
    match = ("play", "random", "random", *CONNECT_FOUR, "--games", games, "--jobs", 1, "--seed", 1)
    ours = whole_process(games, TTT, *match)
    laps = race(ours, open_spiel("games", "connect_four", "C++"))
    yield ratio("random games of Connect Four", "OpenSpiel's", laps, 10)
    yield solving()
    yield from strength()


def hard_position(rng: random.Random, pieces: int) -> list[int]:
    """The columns of a random game in which neither side could ever win at once."""
    while True:
        board = bitbully.Board()
        columns: list[int] = []
        while len(columns) < pieces and not board.can_win_next():
            columns.append(rng.choice(board.legal_moves()))
            board.play(columns[-1])
        if not board.can_win_next():
            return columns


def solving() -> Figure:
    rng, peer = random.Random(1), bitbully.BitBully(opening_book=None)
    ours = theirs = 0.0
    for number in range(POSITIONS):
        columns = hard_position(rng, 15 + number % 4)
        board = bitbully.Board(columns)
        peer.reset_transposition_table()
        start = time.process_time()
        scores = peer.score_all_moves(board)
        theirs += time.process_time() - start
        moves = " ".join(COLUMNS[column] for column in columns)
        solved = best_of(3, TTT, "solve", *CONNECT_FOUR, "--moves", moves, "--json")
        ours += solved.cpu_seconds
        for cell, found in json.loads(solved.output)["by_move"].items():
            score = scores[COLUMNS.index(cell[0])]
            assert found["value"] == (score > 0) - (score < 0), (moves, cell)
            distance = peer.score_to_moves_left(score, board) if score else None
            assert found["distance"] == distance, (moves, cell)
    note = f"{1000 * ours / POSITIONS:.1f} ms against {1000 * theirs / POSITIONS:.1f} ms"
    return Figure("solve Connect Four, over BitBully", ours / theirs, "x", at_most=10, note=note)


def strength() -> Iterator[Figure]:
    for better, worse, games in [
        ("mcts", "strategist", 20),
        # Misleading playouts show sooner in a small search, which also affords more games.
        ("mcts:playouts=1000", "strategist", 60),
        ("strategist", "random", 200),
    ]:
        shares = {}
        for flags in VARIANTS:
            match = ttt(
                "play", better, worse, *flags.split(), "--games", games, "--seed", 1, "--json"
            )
            points = {row["name"]: row["points"] for row in json.loads(match.output)["standings"]}
            shares[flags] = 100 * (1 - points[worse] / games)
        least = min(shares, key=lambda flags: shares[flags])
        name = f"{better} against {worse}, in its worst variant"
        yield Figure(name, shares[least], "%", at_least=60, note=least)
