"""Importing a large class, and grading one with the kit's rubric."""

from __future__ import annotations

import io
import json
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from common import ROOT, Figure, ttt

SIMPLE_BOTS = ("first_free", "random_pick", "centre", "win_or_block")
JOBS = 2


def write_download(path: Path, students: int) -> None:
    """A Canvas download in which every third student has zipped a folder with clutter in it."""
    sources = [(ROOT / f"players/{name}.lua").read_text("utf-8") for name in SIMPLE_BOTS]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as download:
        for number in range(students):
            source = f"STUDENT = {number}\n{sources[number % len(sources)]}"
            prefix = f"student{number}_{1000 + number}_{50_000 + number}"
            if number % 3:
                download.writestr(f"{prefix}_bot-1.lua", source)
                continue
            inner = io.BytesIO()
            with zipfile.ZipFile(inner, "w", zipfile.ZIP_DEFLATED) as work:
                work.writestr("work/bot.lua", source)
                work.writestr("work/util.lua", "return {}")
                work.writestr("__MACOSX/work/._bot.lua", bytes(200))
                for blob in range(30):
                    work.writestr(f"work/.git/objects/{blob}", bytes(1000))
            download.writestr(f"{prefix}_work.zip", inner.getvalue())


def expect_students(output: str, count: int) -> None:
    """A quick run counts only if it did the work."""
    found = len(json.loads(output)["students"])
    if found != count:
        raise RuntimeError(f"{found} of {count} students came through")


def measure() -> Iterator[Figure]:
    """The figures of this benchmark."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_download(folder / "large.zip", 500)
        imported = ttt("import", "large.zip", "-o", "large", "--json", cwd=folder)
        expect_students(imported.output, 500)
        yield Figure("import 500 students", imported.wall_seconds, "s", at_most=2)

        write_download(folder / "class.zip", 120)
        ttt("init", ".", cwd=folder)
        ttt("import", "class.zip", "-o", "class", cwd=folder)
        outputs = ("-o", "feedback", "--csv", "marks.csv", "--json")
        graded = ttt("grade", "rubric.ron", "class", "--jobs", JOBS, *outputs, cwd=folder)
        expect_students(graded.output, 120)
        yield Figure("grade 120 simple bots", graded.cpu_seconds, "CPU s", at_most=30)
        yield Figure(
            "grade 120 simple bots, memory",
            graded.peak_mb * (1 + 2 * JOBS),
            "MB",
            at_most=300,
            note="an upper bound: the largest process, times the most that run at once",
        )
