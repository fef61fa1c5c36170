"""Runs the benchmarks that are named, or all of them, and prints each figure beside its target."""

from __future__ import annotations

import importlib
import sys
from pathlib import Path

from common import Figure

SUPPORT = {"common", "main", "peers", "racing"}


def judge(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'MISSED'}"


def describe(figure: Figure) -> str:
    verdict = ""
    if figure.at_least is not None:
        verdict = judge(f"at least {figure.at_least:,g}", figure.value >= figure.at_least)
    elif figure.at_most is not None:
        verdict = judge(f"at most {figure.at_most:,g}", figure.value <= figure.at_most)
    value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
    remarks = "; ".join(remark for remark in (verdict, figure.note) if remark)
    return f"  {figure.name}: {value} {figure.unit}" + (f" ({remarks})" if remarks else "")


def main() -> None:
    known = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - SUPPORT)
    names = sys.argv[1:] or known
    if unknown := set(names) - set(known):
        sys.exit(f"there is no benchmark {', '.join(unknown)}: choose from {', '.join(known)}")
    for name in names:
        print(name, flush=True)
        for figure in importlib.import_module(name).measure():
            print(describe(figure), flush=True)


if __name__ == "__main__":
    main()
