"""The built-in searches and the solvers, beside OpenSpiel's and the board-game crate's."""

from __future__ import annotations

import json
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyspiel
from common import ROOT, TTT, Figure, best_of, run, ttt
from open_spiel.python.algorithms.minimax import alpha_beta_search
from peers import mcts_bot
from racing import Lap, open_spiel, race, ratio, whole_process

ULTIMATE = ("--game", "ultimate")
GOMOKU = ("--size", 15, "--in-a-row", 5)
# For each of OpenSpiel's moves in the match. Ours gets as many as take no more CPU time.
PEER_SIMULATIONS = 1000
MATCH_GAMES = 100
SIMULATIONS = "OpenSpiel's C++ simulations"


def measure() -> Iterator[Figure]:
    yield from playouts()
    yield from searches_in_lua()
    yield from monte_carlo()
    yield from solving()
    yield from defaults()
    yield from tools()


def playouts() -> Iterator[Figure]:
    games = 500_000
    ours = (TTT, "simulate", *ULTIMATE, "--boards", games, "--seed", 1, "--json")
    theirs = (ROOT / "target/peers/release/examples/playouts", games)
    # Both play the same game: five standard deviations of the difference.
    wins = json.loads(run(*ours).output)["first_line"], json.loads(run(*theirs).output)
    assert all(abs(one - other) < 0.005 for one, other in zip(*wins, strict=True)), wins
    laps = race(whole_process(games, *ours), whole_process(games, *theirs))
    yield ratio("Ultimate playouts", "the board-game crate's", laps, 2)


def simulations(player: str, count: int) -> tuple[Lap, Lap]:
    ours = whole_process(count, TTT, "ask", f"{player}:playouts={count}", *ULTIMATE, "--seed", 1)
    return race(ours, open_spiel("mcts"))


def searches_in_lua() -> Iterator[Figure]:
    """The example's tree search as it is, and with each quicker way to play out."""
    source = (ROOT / "players/monte_carlo.lua").read_text()
    pick = "local moves = position:moves()\n    position:play(moves[math.random(#moves)])"
    for name, old, new, target in [
        ("moves()", pick, pick, 1),
        ("random_move()", pick, "position:play(position:random_move())", 1),
        ("playout()", "winner = play_out(position)", "winner = position:playout()", 2),
    ]:
        assert old in source, old
        with tempfile.TemporaryDirectory() as folder:
            bot = Path(folder, "search.lua")
            bot.write_text(source.replace(old, new))
            laps = simulations(str(bot), 10_000)
        yield ratio(f"monte_carlo.lua on Ultimate, with {name}", SIMULATIONS, laps, target)


def monte_carlo() -> Iterator[Figure]:
    ours, theirs = simulations("mcts", 300_000)
    yield ratio("mcts on Ultimate", SIMULATIONS, (ours, theirs), 15)

    game = pyspiel.load_game("ultimate_tic_tac_toe")
    # Each move of ours is a new process, whose start counts against it and takes much of its time.
    share = int(0.3 * PEER_SIMULATIONS * ours.rate / theirs.rate)
    games = [against_peer(game, share, number) for number in range(MATCH_GAMES)]
    points, our_time, their_time = map(sum, zip(*games, strict=True))
    name = "mcts against OpenSpiel's MCTS"
    yield Figure(name, 100 * points / MATCH_GAMES, "%", at_least=85, note=f"{MATCH_GAMES} games")
    yield Figure(f"{name}: CPU time over theirs", our_time / their_time, "x", at_most=1)


def against_peer(game: Any, playouts: int, number: int) -> tuple[float, float, float]:
    """Our points and each side's CPU time in one game of Ultimate, which both referee."""
    state, peer = game.new_initial_state(), mcts_bot(game, PEER_SIMULATIONS, number, solve=True)
    moves: list[str] = []
    seat, board, our_time, their_time = number % 2, -1, 0.0, 0.0
    while not state.is_terminal():
        # Where any board may be played, OpenSpiel has one action choose it and the next the cell.
        is_free = "hoose" in state.action_to_string(state.legal_actions()[0])
        if state.current_player() == seat:
            player = f"mcts:playouts={playouts}"
            line = " ".join(moves)
            asked = ttt("ask", player, *ULTIMATE, "--moves", line, "--seed", number, "--json")
            our_time += asked.cpu_seconds
            cell = json.loads(asked.output)["move"]
            row, col = int(cell[1]) - 1, ord(cell[0]) - ord("a")
            board, within = row // 3 * 3 + col // 3, row % 3 * 3 + col % 3
            if is_free:
                state.apply_action_with_legality_check(board)
        else:
            start = time.process_time()
            if is_free:
                board = peer.step(state)
                state.apply_action(board)
            within = peer.step(state)
            their_time += time.process_time() - start
            row, col = board // 3 * 3 + within // 3, board % 3 * 3 + within % 3
        state.apply_action_with_legality_check(within)
        moves.append(f"{chr(ord('a') + col)}{row + 1}")
        board = within
    return (state.returns()[seat] + 1) / 2, our_time, their_time


def solving() -> Iterator[Figure]:
    start = time.process_time()
    value, _ = alpha_beta_search(pyspiel.load_game("mnk(m=4,n=4,k=3)"))
    theirs = time.process_time() - start
    ours = best_of(5, TTT, "solve", "--size", 4, "--in-a-row", 3, "--json")
    assert json.loads(ours.output)["value"] == value
    note = f"{1000 * ours.cpu_seconds:.1f} ms for every move; OpenSpiel: {theirs:.2f} s"
    name = "solve 4x4, 3 in a row, over OpenSpiel"
    yield Figure(name, theirs / ours.cpu_seconds, "x", at_least=100, note=note)
    four = best_of(3, TTT, "solve", "--size", 4, "--json")
    assert json.loads(four.output)["value"] == 0
    yield Figure("solve 4x4, 4 in a row", four.cpu_seconds, "CPU-s", at_most=1)

    grids = 20_000
    played = ttt("play", "random", "--game", "words", "--games", grids, "--jobs", 1, "--seed", 1)
    name, note = "word grids dealt, solved and played", "a barren grid is solved and dealt again"
    yield Figure(name, grids / played.cpu_seconds, "grids/CPU-s", at_least=10_000, note=note)


def defaults() -> Iterator[Figure]:
    games = 10
    match = ttt("play", "minimax", "strategist", *GOMOKU, "--games", games, "--seed", 1, "--json")
    points = {row["name"]: row["points"] for row in json.loads(match.output)["standings"]}
    name = "minimax against strategist at gomoku"
    yield Figure(name, 100 * points["minimax"] / games, "%", at_least=80, note=f"{games} games")

    boards = [
        (*ULTIMATE, "--moves", "e5 d4"),
        ("--size", 7, "--in-a-row", 5, "--moves", "d4 c3"),
        (*GOMOKU, "--moves", "h8 i9 h9 h10"),
        ("--size", 25, "--moves", "m13 n14"),
        ("--size", 64, "--moves", "af32 ag33"),
        ("--size", 64, "--in-a-row", 5, "--pieces", "A,B,C,D,E,F,G,H", "--moves", "af32 ag33"),
    ]
    asked = {
        " ".join(map(str, (player, *board))): ttt("ask", player, *board, "--seed", 1)
        for player in ("strategist", "mcts", "minimax")
        for board in boards
    }
    slowest = max(asked, key=lambda it: asked[it].cpu_seconds)
    yield Figure(
        "slowest default move", asked[slowest].cpu_seconds, "CPU-s", at_most=1, note=slowest
    )
    most = max(result.peak_mb for result in asked.values())
    yield Figure("most memory for a default move", most, "MB", at_most=256)


def tools() -> Iterator[Figure]:
    textbook = "tests/bots/ordinary/textbook_minimax.lua"
    for name, arguments in {
        "prove the textbook minimax": ("prove", textbook),
        "prove a simple bot at Ultimate": ("prove", "win_or_block", *ULTIMATE),
        "check a simple bot": ("check", "win_or_block"),
        "compare two level bots": ("compare", "win_or_block", "blocker"),
    }.items():
        yield Figure(name, ttt(*arguments, "--seed", 1, allowed=(0, 1)).cpu_seconds, "CPU-s")
