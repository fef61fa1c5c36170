#!/usr/bin/env python3
"""A bot for CodinGame's protocol. It completes a line of a 3x3 board, or else blocks one.

ttt play "codingame:command=python3 codingame.py" random --game ultimate --tiebreak most_boards
"""

import random
import sys

Cell = tuple[int, int]
LINES = [
    *([(row, col) for col in range(3)] for row in range(3)),
    *([(row, col) for row in range(3)] for col in range(3)),
    [(0, 0), (1, 1), (2, 2)],
    [(0, 2), (1, 1), (2, 0)],
]


def completes_line(pieces: set[Cell], cell: Cell) -> bool:
    """Whether one more piece makes a line in the 3x3 board that the cell is in."""
    top, left = cell[0] // 3 * 3, cell[1] // 3 * 3
    after = pieces | {cell}
    return any(all((top + row, left + col) in after for row, col in line) for line in LINES)


def read_cell(line: str) -> Cell:
    row, col = line.split()
    return int(row), int(col)


def main() -> None:
    own: set[Cell] = set()
    others: set[Cell] = set()
    # Each turn starts with the opponent's move, which is -1 -1 if there is none.
    for line in sys.stdin:
        others.add(read_cell(line))
        legal = [read_cell(input()) for _ in range(int(input()))]
        wins = [cell for cell in legal if completes_line(own, cell)]
        blocks = [cell for cell in legal if completes_line(others, cell)]
        print(f"{len(wins)} wins and {len(blocks)} blocks", file=sys.stderr)
        row, col = random.choice(wins or blocks or legal)
        own.add((row, col))
        # The row comes first. Without the flush, the referee would never see the answer.
        print(row, col, flush=True)


if __name__ == "__main__":
    main()
