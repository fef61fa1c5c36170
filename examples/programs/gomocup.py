#!/usr/bin/env python3
"""A bot for Gomocup's protocol. It takes the cell on the longest runs, its own or its opponent's.

ttt play "gomocup:command=python3 gomocup.py" blocker --size 15 --in-a-row 5
"""

import sys

Point = tuple[int, int]
OWN, OPPONENT = 1, 2


def run_through(stones: dict[Point, int], point: Point, step: Point, owner: int) -> int:
    """How long a run the owner would have with a stone on this point."""
    length = 1
    for dx, dy in (step, (-step[0], -step[1])):
        x, y = point[0] + dx, point[1] + dy
        while stones.get((x, y)) == owner:
            length, x, y = length + 1, x + dx, y + dy
    return length


def choose(stones: dict[Point, int], width: int, height: int) -> Point:
    def value(point: Point) -> tuple[int, int]:
        runs = sum(
            weight * 10 ** min(run_through(stones, point, step, owner), 5)
            for owner, weight in ((OWN, 2), (OPPONENT, 1))
            for step in ((1, 0), (0, 1), (1, 1), (1, -1))
        )
        return runs, -abs(point[0] - width // 2) - abs(point[1] - height // 2)

    free = ((x, y) for x in range(width) for y in range(height) if (x, y) not in stones)
    return max(free, key=value)


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def main() -> None:
    stones: dict[Point, int] = {}
    size = [0]
    for line in sys.stdin:
        command, _, rest = line.strip().partition(" ")
        if command in ("START", "RECTSTART", "RESTART"):
            stones, size = {}, numbers(rest) if rest else size
            print("OK", flush=True)
        elif command in ("BEGIN", "TURN", "BOARD"):
            if command == "TURN":
                x, y = numbers(rest)
                stones[x, y] = OPPONENT
            elif command == "BOARD":
                rows = map(numbers, iter(lambda: sys.stdin.readline().strip(), "DONE"))
                stones = {(x, y): owner for x, y, owner in rows}
            x, y = choose(stones, size[0], size[-1])
            stones[x, y] = OWN
            print(f"MESSAGE {len(stones)} stones on the board")
            # The column comes first. Without the flush, the manager would never see the answer.
            print(f"{x},{y}", flush=True)
        elif command == "END":
            break
        elif command not in ("INFO", ""):
            print("UNKNOWN", command, flush=True)


if __name__ == "__main__":
    main()
