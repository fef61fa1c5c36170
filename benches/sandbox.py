"""What the sandbox costs a fair bot, and the most that an unfair one can get for its budget."""

from __future__ import annotations

import json
import statistics
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, TTT, Figure, best_of, run, ttt

BROKEN = ROOT / "tests/bots/broken"
STEPS = 20_000_000
MEMORY_MB = 64
WATCHDOG_NS_PER_STEP = 400


def nanoseconds_per_step(bot: Path, steps: int, samples: int, *rules: str) -> float:
    limits = ["--steps", steps, "--memory-mb", 1024]
    result = best_of(samples, TTT, "ask", bot, *limits, "--json", *rules)
    reason = json.loads(result.output)["forfeit"]["reason"]
    if reason != "steps":
        raise RuntimeError(f"{bot.name} forfeits by {reason}, without spending its budget")
    return result.cpu_seconds * 1e9 / steps


def slowest_spenders() -> Iterator[Figure]:
    empty_loop = nanoseconds_per_step(BROKEN / "loop.lua", 500_000_000, 3)
    yield Figure("while true do end", empty_loop, "ns a step")
    bots = [*BROKEN.glob("slow_*.lua"), *BROKEN.glob("loop_*.lua")]
    cases = [(bot, ()) for bot in bots if bot.name != "loop_at_load.lua"]
    largest_board = ("--size", "64", "--in-a-row", "5", "--pieces", "1,2,3,4,5,6,7,8")
    on_boards = ["slow_grid.lua", "slow_position.lua", "loop_on_host_calls.lua"]
    on_boards += ["slow_playouts.lua", "slow_random_moves.lua"]
    long_games = [
        ("--game", "ultimate"),
        *(("--size", "64", *rule) for rule in [(), ("--gravity",), ("--exact", "--wrap")]),
        (*largest_board, "--misere", "--wrap", "--gravity"),
    ]
    spenders: list[tuple[Path, tuple[str, ...]]] = [
        *cases,
        *((BROKEN / bot, largest_board) for bot in on_boards),
        *((BROKEN / "slow_playouts.lua", rules) for rules in long_games),
    ]
    spenders.sort(key=lambda case: -nanoseconds_per_step(case[0], STEPS, 1, *case[1]))
    finals = sorted(
        (nanoseconds_per_step(bot, 3 * STEPS, 2, *rules), bot.stem) for bot, rules in spenders[:6]
    )
    note = ", ".join(f"{name} {cost / empty_loop:.1f}" for cost, name in reversed(finals))
    yield Figure(
        f"slowest of {len(spenders)} spenders",
        finals[-1][0] / empty_loop,
        "x the empty loop",
        at_most=20,
        note=note,
    )
    for bot in sorted(BROKEN.glob("missing_cache_*.lua")):
        cost = nanoseconds_per_step(bot, 2 * STEPS, 1)
        yield Figure(
            bot.stem,
            cost,
            "ns a step",
            at_most=WATCHDOG_NS_PER_STEP / 2,
            note="the watchdog allows 400",
        )


def against_stock_lua() -> Iterator[Figure]:
    for script in sorted((ROOT / "benches/lua").glob("*.lua")):
        # Turn about, so that both meet the same load.
        pairs = [
            (ttt("ask", script, "--json"), run("lua5.4", "-e", f"dofile[[{script}]] move()"))
            for _ in range(15)
        ]
        if json.loads(pairs[0][0].output)["move"] is None:
            raise RuntimeError(f"{script.name} did not finish")
        ratio = statistics.median(ours.cpu_seconds / stock.cpu_seconds for ours, stock in pairs)
        yield Figure(
            f"ordinary Lua: {script.stem}",
            ratio,
            "x the time of stock Lua 5.4",
            at_most=1.15,
            note=f"{pairs[0][0].peak_mb:.0f} against {pairs[0][1].peak_mb:.0f} MB",
        )


def hoarders() -> Iterator[Figure]:
    match = ["random", "--games", 4, "--jobs", 1, "--memory-mb", MEMORY_MB]
    peak, name = max(
        (ttt("play", bot, *match).peak_mb, bot.stem) for bot in BROKEN.glob("hoard*.lua")
    )
    yield Figure(
        f"a worker with a {MEMORY_MB} MB hoarder", peak, "MB", at_most=MEMORY_MB + 50, note=name
    )


def measure() -> Iterator[Figure]:
    yield from against_stock_lua()
    yield from slowest_spenders()
    yield from hoarders()
