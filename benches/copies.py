"""Finding copies in a class of 500 generated bots for Ultimate, some of which spend every step."""

from __future__ import annotations

import json
import random
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import Figure, ttt

BOTS = 500
COPIES = 10
JOBS = 2

SEARCH = """
local function search(p, depth, alpha, beta)
  local winner = p:winner()
  if winner then return winner == -1 and 0 or -100000 end
  if depth == 0 then return rate(p, p:turn()) end
  local best
  for _, cell in ipairs(p:moves()) do
    p:play(cell)
    local value = -search(p, depth - 1, -beta, -alpha)
    p:undo()
    if value > alpha then alpha, best = value, cell end
    if alpha >= beta then break end
  end
  return alpha, best
end

function move(game)
  local _, best = search(game:position(), DEPTH, -math.huge, math.huge)
  return best or game.moves[1]
end
"""

PLAYOUTS = """
function move(game)
  local p, points, best, rounds = game:position(), {}, game.moves[1], 0
  repeat
    rounds = rounds + 1
    for _, cell in ipairs(game.moves) do
      p:play(cell)
      points[cell] = (points[cell] or rate(p, game.me) / 99) + (p:playout() == game.me and 1 or 0)
      p:undo()
      if points[cell] > points[best] then best = cell end
    end
  until STOP
  return best
end
"""


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0:
        cell = f"p:at({rng.randint(1, 3)} * R, C + {rng.randint(0, 6)})"
        return rng.choice(["R", "C", "owner", "me", str(rng.randint(2, 40)), cell, "sum % 7"])
    form = rng.choice(
        ["{} + {}", "({} - {})", "{} * {}", "math.max({}, {})", "({} > {} and 1 or 0)"]
    )
    return form.format(*(expression(rng, rng.randrange(depth)) for _ in range(2)))


def bot(rng: random.Random) -> str:
    """An evaluation of its own, of 30 to 120 lines, under one of the usual searches."""
    rules = "".join(
        f"      if {expression(rng, 2)} {rng.choice(['==', '<'])} {expression(rng, 1)} then\n"
        f"        sum = sum {rng.choice('+-')} {expression(rng, 3)}\n      end\n"
        for _ in range(rng.randint(10, 40))
    )
    rate = (
        "local function rate(p, me)\n  local sum = 0\n  for R = 1, 3 do\n    for C = 1, 3 do\n"
        f"      local owner = p:board(R, C)\n{rules}    end\n  end\n  return sum % 1000\nend\n"
    )
    searches = [SEARCH.replace("DEPTH", depth) for depth in "112234"]
    stops = ["rounds == 10", "rounds == 100", "game:steps_left() < 500000"]
    return rate + rng.choice(searches + [PLAYOUTS.replace("STOP", stop) for stop in stops])


def measure() -> Iterator[Figure]:
    """The figures of this benchmark."""
    rng = random.Random(1)
    sources = [bot(rng) for _ in range(BOTS - COPIES)]
    for source in sources[:COPIES]:
        renamed = re.sub(r"\b(sum|owner|rate|best|p)\b", r"my_\1", source)
        sources.append(renamed.replace(" do\n", " do\n local spare = 1\n"))
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"{number}.lua").write_text(source, "utf-8")
        flags = ("--game", "ultimate", "--jobs", JOBS, "--json")
        found = ttt("similar", folder, *flags, "-o", Path(folder, "page.html"))
    pairs = json.loads(found.output)["pairs"]
    flagged = {(int(it["a"]), int(it["b"])) for it in pairs if it["flagged"]}
    copies = {(number, BOTS - COPIES + number) for number in range(COPIES)}
    yield Figure("compare 500 bots", found.cpu_seconds, "CPU s", at_most=30)
    yield Figure(
        "compare 500 bots, memory",
        found.peak_mb * (1 + JOBS),
        "MB",
        at_most=300,
        note="an upper bound: the largest process, times the most that run at once",
    )
    yield Figure("copies flagged", len(flagged & copies), "pairs", at_least=COPIES)
    yield Figure("honest pairs flagged", len(flagged - copies), "pairs", at_most=0)
