"""Whether each game's kit gives marks for skill, the same in practice as in the end, and in time.

`python3 benches/kits.py NAME...` measures only those kits.
"""

from __future__ import annotations

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import ROOT, Figure, ttt

BOTS = ROOT / "benches/lua/bots"
STAFF_SEEDS = (7391046218833017265, 16045690984503098046)
UNSKILLED = ("my_bot.lua", "random")
BOARD_BOTS = (
    "first_free",
    "centre",
    "win_or_block",
    "blocker",
    "adaptive:level=4",
    "alpha_beta:steps=20000",
    "monte_carlo:playouts=30",
    "mcts:playouts=100",
    "strategist",
    "minimax:depth=3",
)
WORD_BOTS = (
    "word_guess",
    *(f"{BOTS}/short_words.lua:letters={letters}" for letters in (2, 3, 4, 5)),
    *(f"{BOTS}/short_words.lua:percent={percent}" for percent in (10, 20, 40, 70)),
)


@dataclass(frozen=True)
class Kit:
    flags: str
    good_search: str = "mcts:playouts=2000"
    honest_bots: tuple[str, ...] = BOARD_BOTS


KITS = {
    "3x3": Kit("", "alpha_beta"),
    "4x4": Kit("--size 4 --in-a-row 3", "monte_carlo"),
    "connect_four": Kit("--size 7x6 --in-a-row 4 --gravity", "monte_carlo"),
    "misere": Kit("--size 5 --in-a-row 3 --misere"),
    "three_seats": Kit("--size 6 --in-a-row 4 --pieces X,O,Z"),
    "gomoku": Kit("--size 15 --in-a-row 5", "minimax:nodes=50000"),
    "ultimate": Kit("--game ultimate", "monte_carlo"),
    "words": Kit("--game words", "word_search", WORD_BOTS),
}


def grade(folder: Path, bots: tuple[str, ...], *flags: str) -> list[float]:
    graded = ttt("grade", "rubric.ron", *bots, *flags, "--json", cwd=folder)
    return [student["score"] for student in json.loads(graded.output)["students"]]


def measure_kit(name: str, folder: Path) -> Iterator[Figure]:
    kit = KITS[name]
    yield Figure(
        f"{name}: init", ttt("init", ".", *kit.flags.split(), cwd=folder).cpu_seconds, "CPU s"
    )
    bots = (*UNSKILLED, *kit.honest_bots, kit.good_search)
    practice, finals = grade(folder, bots, "--practice"), []
    staff = folder / "staff/marking.ron"
    for seed in STAFF_SEEDS:
        staff.write_text(re.sub(r"seed: \d+", f"seed: {seed}", staff.read_text("utf-8")), "utf-8")
        finals.append(grade(folder, bots))
    runs = (practice, *finals)
    unskilled = max(max(marks[: len(UNSKILLED)]) for marks in runs)
    yield Figure(f"{name}: the starter and random", unskilled, "marks", at_most=25)
    good = min(marks[-1] for marks in runs)
    yield Figure(f"{name}: {kit.good_search}", good, "marks", at_least=90)
    gaps = [abs(a - b) for final in finals for a, b in zip(practice, final, strict=True)]
    ladder = ", ".join(
        f"{Path(bot).name} {mark:.0f}" for mark, bot in sorted(zip(practice, bots, strict=True))
    )
    yield Figure(
        f"{name}: practice within 5 of final",
        100 * sum(gap <= 5 for gap in gaps) / len(gaps),
        "%",
        at_least=90,
        note=f"largest gap {max(gaps):.1f}; {ladder}",
    )


def measure_staller(name: str, folder: Path) -> Figure:
    """The autograder's command, which gives practice marks and final ones."""
    flags = ("--gradescope", "results.json", "--json")
    graded = ttt("grade", "rubric.ron", BOTS / "staller.lua", *flags, cwd=folder)
    note = f"it gets {json.loads(graded.output)['students'][0]['score']} marks"
    title = f"{name}: a bot that spends every step"
    return Figure(title, graded.cpu_seconds, "CPU s", at_most=300, note=note)


def measure(names: tuple[str, ...] = tuple(KITS)) -> Iterator[Figure]:
    """The figures of this benchmark."""
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            yield from measure_kit(name, Path(folder))
            yield measure_staller(name, Path(folder))


if __name__ == "__main__":
    from main import describe

    for figure in measure(tuple(sys.argv[1:] or KITS)):
        print(describe(figure), flush=True)
