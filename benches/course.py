"""Importing a large class, grading one with the kit's rubric, and writing feedback again."""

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


def measure_minimax(folder: Path) -> Figure:
    """Gradescope's ten minutes on half a CPU are 300 CPU-seconds, perhaps of a slower CPU."""
    bot = ROOT / "tests/bots/plain_minimax.lua"
    graded = ttt("grade", "rubric.ron", bot, "--json", cwd=folder)
    score = json.loads(graded.output)["students"][0]["score"]
    if score != 100:
        raise RuntimeError(f"a plain minimax got {score} of 100")
    return Figure("grade a plain minimax", graded.cpu_seconds, "CPU s", at_most=100)


def measure_regrading(folder: Path) -> Iterator[Figure]:
    """The rubric plays few games, so that writing is as large a share of the time as it can be."""
    students = 3000
    write_download(folder / "huge.zip", students)
    ttt("import", "huge.zip", "-o", "huge", cwd=folder)

    def grade(marks: int) -> float:
        (folder / "loads.ron").write_text(f"Rubric(tests: [Loads(marks: {marks})])", "utf-8")
        flags = ("--jobs", JOBS, "-o", "huge-feedback", "--json")
        graded = ttt("grade", "loads.ron", "huge", *flags, cwd=folder)
        expect_students(graded.output, students)
        if f"{marks} out of {marks}" not in (folder / "huge-feedback/1000.txt").read_text("utf-8"):
            raise RuntimeError("the feedback was not written")
        return graded.wall_seconds

    first = grade(1)
    yield Figure("grade -o for 3,000 students", first, "s")
    for name, marks in (("no file changes", 1), ("every file changes", 2)):
        yield Figure(f"grade -o again, {name}", grade(marks) / first, "x the first", at_most=1.25)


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
        yield measure_minimax(folder)
        yield from measure_regrading(folder)
