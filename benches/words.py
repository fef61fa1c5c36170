"""What the word game costs to start, with the built-in list and with a huge one."""

from __future__ import annotations

import random
import string
import tempfile
from collections.abc import Iterator
from pathlib import Path

from common import TTT, Figure, best_of, ttt


def measure() -> Iterator[Figure]:
    start = best_of(5, TTT, "play", "word_search", "--game", "words", "--seed", 1)
    yield Figure("a whole round of words, from start", 1000 * start.wall_seconds, "ms", at_most=100)
    other = best_of(5, TTT, "play", "centre", "random", "--seed", 1)
    yield Figure("a whole game on a grid, from start", 1000 * other.wall_seconds, "ms")

    rng, words = random.Random(1), set[str]()
    while len(words) < 1_000_000:
        words.add("".join(rng.choices(string.ascii_lowercase, k=rng.randint(4, 14))))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "million.txt")
        path.write_text("\n".join(rng.sample(sorted(words), len(words))))
        loaded = ttt("solve", "--game", "words", "--word-list", path, "--seed", 1)
    yield Figure("a list of a million words: loading", loaded.wall_seconds, "s", at_most=2)
    yield Figure("a list of a million words: memory", loaded.peak_mb, "MB", at_most=300)
