"""External programs: games a second beside c-gomoku-cli, and the built-ins against real engines.

Build those programs yourself, and give each one's path in its variable. One that is not given is
skipped.

    BENCH_C_GOMOKU_CLI  github.com/nkg114mc/c-gomoku-cli
    BENCH_RAPFI         github.com/dhbloo/rapfi
    BENCH_WINE          github.com/jinjiebang/wine
    BENCH_CROSSFISH     cpp_impl/cg_legend_hce.cpp in github.com/nathanWolo/crossfish

BENCH_GAMES is the length of each match against an engine (100), and BENCH_INSTANT_GAMES that of
each lap beside c-gomoku-cli (2,000). All of it runs against the clock, so it needs an idle machine.
"""

from __future__ import annotations

import json
import math
import os
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, TTT, Figure, Run, run, ttt

GAMES = int(os.environ.get("BENCH_GAMES", 100))
INSTANT_GAMES = int(os.environ.get("BENCH_INSTANT_GAMES", 2000))
LAPS = 5
# With these budgets, only the clock stops a search.
BUILTINS = {"minimax": "minimax:nodes=1000000000", "mcts": "mcts:playouts=10000000"}
RULES = {
    "gomocup": "size: 15, in_a_row: 5, opening: 2",
    "codingame": 'game: "ultimate", tiebreak: "most_boards"',
}


@dataclass(frozen=True)
class Engine:
    """An opponent, and both sides' time for a move."""

    name: str
    variable: str
    protocol: str
    ms: int


ENGINES = [
    Engine("Rapfi", "BENCH_RAPFI", "gomocup", 200),
    Engine("Wine", "BENCH_WINE", "gomocup", 200),
    # It cannot be told its time: it thinks for 95 ms, and 800 ms if it opens the game.
    Engine("crossfish", "BENCH_CROSSFISH", "codingame", 100),
]


def measure() -> Iterator[Figure]:
    """The figures of this benchmark."""
    # A wrong path should fail now, and not after half an hour of games.
    manager = locate("c-gomoku-cli", "BENCH_C_GOMOKU_CLI")
    paths = {engine: locate(engine.name, engine.variable) for engine in ENGINES}
    yield from speed(manager)
    for engine, path in paths.items():
        if path:
            for builtin in BUILTINS:
                yield from strength(builtin, engine, path)


def locate(name: str, variable: str) -> str | None:
    given = os.environ.get(variable)
    if not given:
        print(f"  skipped {name}: {variable} is not set", flush=True)
        return None
    found = shutil.which(given)
    if not found:
        raise SystemExit(f"{variable} is {given}, which is not an executable")
    return os.path.abspath(found)


def speed(manager: str | None) -> Iterator[Figure]:
    """Two engines that answer at once, one game at a time, under each manager in turn."""
    engines = {"a": "./engine gomocup scatter 1", "b": "./engine gomocup scatter 2"}
    ours: list[object] = [TTT, "play", "--size", 15, "--in-a-row", 5, "--jobs", 1, "--json"]
    ours += [f"gomocup:command={command},name={name}" for name, command in engines.items()]
    theirs: list[object] = [manager, "-boardsize", 15, "-concurrency", 1, "-each", "tc=0/1"]
    for name, command in engines.items():
        theirs += ["-engine", f"name={name}", f"cmd={command}"]
    our_laps, their_laps = [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("cc", "-O2", "-pthread", ROOT / "tests/programs/engine.c", "-o", folder / "engine")
        for _ in range(LAPS):
            our_laps.append(run(*ours, "--games", INSTANT_GAMES, cwd=folder))
            if manager:
                their_laps.append(run(*theirs, "-games", INSTANT_GAMES, cwd=folder))

    row = next(it for it in json.loads(our_laps[0].output)["standings"] if it["name"] == "a")
    yield Figure("instant engines", rate(our_laps), "games/s", note=cost(our_laps))
    if manager:
        # The engines are seeded, so both managers must have refereed the same games.
        score = re.findall(r"Score of a vs b: (\d+) - (\d+) - (\d+)", their_laps[0].output)[-1]
        assert [row["wins"], row["losses"], row["draws"]] == list(map(int, score)), (row, score)
        note = f"{rate(their_laps):,.0f} games/s, {cost(their_laps)}"
        ratio = rate(our_laps) / rate(their_laps)
        yield Figure("instant engines", ratio, "x c-gomoku-cli", at_least=1, note=note)


def rate(laps: list[Run]) -> float:
    """Games a second of wall-clock time in the best lap, as other load only ever slows one."""
    return INSTANT_GAMES / min(lap.wall_seconds for lap in laps)


def cost(laps: list[Run]) -> str:
    least = min(lap.cpu_seconds for lap in laps)
    return f"{1000 * least / INSTANT_GAMES:.2f} CPU-ms a game with the engines"


def strength(builtin: str, engine: Engine, path: str) -> Iterator[Figure]:
    """A built-in plays through `ttt engine`, so that it is on the same clock as its opponent."""
    ours = [str(TTT.resolve()), "engine", BUILTINS[builtin], "--protocol", engine.protocol]
    commands = {builtin: [*ours, "--ms", str(engine.ms)], engine.name: [path]}
    roster = ", ".join(
        f'(player: "{engine.protocol}", name: "{name}", '
        f"options: (ms: {engine.ms}, command: {json.dumps(command, ensure_ascii=False)}))"
        for name, command in commands.items()
    )
    with tempfile.TemporaryDirectory() as folder:
        match, log = Path(folder, "match.ron"), Path(folder, "log.jsonl")
        fields = f"{RULES[engine.protocol]}, games: {GAMES}, seed: 1, roster: [{roster}]"
        match.write_text(f"Match({fields})", "utf-8")
        ttt("run", match, "--allow-programs", "--log", log)
        games = [json.loads(line) for line in log.read_text("utf-8").splitlines()]

    wins = draws = losses = 0
    forfeits: Counter[tuple[str, str]] = Counter()
    for game in games:
        seat = game["players"].index(builtin) + 1
        if game["forfeits"]:
            forfeit = game["forfeits"][0]
            forfeits[game["players"][forfeit["seat"] - 1], forfeit["reason"]] += 1
        elif game["winner"] == seat:
            wins += 1
        elif game["places"][0] == game["places"][1]:
            draws += 1
        else:
            losses += 1

    name = f"{builtin} against {engine.name} at {engine.ms} ms"
    # A forfeit says nothing of strength.
    if played := wins + draws + losses:
        score = (wins + draws / 2) / played
        low, high = wilson(score, played)
        note = f"95% interval {low:.0%} to {high:.0%}; won {wins}, drew {draws}, lost {losses}"
        yield Figure(name, 100 * score, "%", note=note)
    own = sum(count for (player, _), count in forfeits.items() if player == builtin)
    note = ", ".join(f"{count} of {who} by {reason}" for (who, reason), count in forfeits.items())
    yield Figure(f"{name}, forfeits", own, "of ours", at_most=0, note=note)


def wilson(score: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. It is a little wide where there are draws."""
    weight = 1.96**2 / games
    half = math.sqrt(weight * score * (1 - score) + weight**2 / 4)
    low, high = ((score + weight / 2 + side * half) / (1 + weight) for side in (-1, 1))
    return max(low, 0), min(high, 1)
