"""The class server with 300 students, under load from this machine's loopback address."""

from __future__ import annotations

import http.client
import json
import random
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from common import SIMPLE_BOT, TTT, Figure, ttt

STUDENTS = 300
TEACHER = STUDENTS
TERM_VERSIONS = 10_000
PAGES_A_SECOND = 60
GREEDY_BOT = """function move(game)
  while game:steps_left() > 10000 do for _ = 1, 1000 do end end
  return game.moves[math.random(#game.moves)]
end
"""


class Course:
    """The 3x3 kit, with its students invited."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        ttt("init", ".", cwd=folder)
        rows = "".join(f"s{number},Student {number}\n" for number in range(STUDENTS))
        (folder / "roster.csv").write_text("id,name\n" + rows)
        invited = json.loads(ttt("invite", "roster.csv", "--json", cwd=folder).output)
        links = [student["link"] for student in invited["students"]] + [invited["teacher_link"]]
        self.secrets = [link.rsplit("/", 1)[1] for link in links]
        self.start()

    def start(self) -> None:
        words = [str(TTT), "host", "--port", "0", "--jobs", "2", "--json"]
        self.server = subprocess.Popen(
            words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert self.server.stdout
        self.address = urlsplit(json.loads(self.server.stdout.readline())["url"]).netloc

    def kill(self) -> None:
        self.server.kill()
        self.server.wait()

    def call(self, who: int, path: str, body: object = None) -> Any:
        """Gives None if the server says that it is asked too often."""
        connection = http.client.HTTPConnection(self.address, timeout=120)
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, path, data, {"Authorization": f"Bearer {self.secrets[who]}"})
        response = connection.getresponse()
        answer = response.read()
        connection.close()
        if response.status not in (200, 429):
            raise RuntimeError(f"{path}: {answer!r}")
        return answer if response.status == 200 else None

    def send(self, who: int, source: str) -> int:
        draft = {"files": {"main.lua": source}}
        while (answer := self.call(who, "/api/versions", draft)) is None:
            time.sleep(0.5)
        return int(json.loads(answer)["version"]["id"])

    def check_seconds(self, who: int) -> float:
        start = time.perf_counter()
        path = f"/api/versions/{self.send(who, simple_bot())}"
        while b'"verdict":"passed"' not in (self.call(who, path) or b""):
            time.sleep(0.02 + (time.perf_counter() - start) / 10)
        return time.perf_counter() - start

    def rank_seconds(self, who: int) -> float:
        start = time.perf_counter()
        while b'"rating":{' not in (self.call(who, "/api/versions") or b""):
            time.sleep(0.5)
        return time.perf_counter() - start

    def peak_mb(self) -> float:
        status = Path(f"/proc/{self.server.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def simple_bot() -> str:
    """With comments that bring it to 5 KB."""
    return SIMPLE_BOT % random.random() + f"-- {random.randbytes(30).hex()}\n" * 75


def percentile_95(values: list[float]) -> float:
    return sorted(values)[int(0.95 * len(values))]


@contextmanager
def repeating(work: Callable[[], object], pause: float, threads: int = 1) -> Iterator[None]:
    stop = threading.Event()

    def loop() -> None:
        while not stop.wait(pause):
            work()

    with ThreadPoolExecutor(threads) as pool:
        loops = [pool.submit(loop) for _ in range(threads)]
        try:
            yield
        finally:
            stop.set()
        for done in loops:
            done.result()


def spread(work: Callable[[int], Any], students: range, seconds: float) -> list[Any]:
    """Does the work for each student, at even times within these seconds."""
    with ThreadPoolExecutor(len(students)) as pool:
        start, started = time.perf_counter(), []
        for index, who in enumerate(students):
            time.sleep(max(0, start + seconds * index / len(students) - time.perf_counter()))
            started.append(pool.submit(work, who))
        return [done.result() for done in started]


def page_loader(course: Course, times: list[float]) -> Callable[[], None]:
    paths = ["/", "/assets/host/editor.js", "/api/overview", "/api/course", "/api/versions"]
    calls = [(0, path) for path in paths + ["/api/ladder"] * 4] * 5 + [(1, "/api/class")]

    def load() -> None:
        is_teacher, path = random.choice(calls)
        start = time.perf_counter()
        course.call(TEACHER if is_teacher else random.randrange(STUDENTS), path)
        times.append(time.perf_counter() - start)

    return load


def last_minute(course: Course) -> Iterator[Figure]:
    due = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(time.time() + 60))
    course.call(TEACHER, "/api/class", {"set_due": due})

    def submit(who: int) -> tuple[float, float]:
        checked = course.check_seconds(who)
        return checked, checked + course.rank_seconds(who)

    pages: list[float] = []
    with repeating(page_loader(course, pages), 6 / PAGES_A_SECOND, threads=6):
        checks, ranks = zip(*spread(submit, range(STUDENTS), 59), strict=True)
    yield Figure("a page or call, 95th percentile", 1000 * percentile_95(pages), "ms", at_most=200)
    yield Figure("a check, 95th percentile", percentile_95(list(checks)), "s", at_most=2)
    yield Figure("a first rank, 95th percentile", percentile_95(list(ranks)), "s", at_most=60)
    imported = ttt("import", "results/host.db", "-o", "class", "--json", cwd=course.folder)
    on_time = sum(not student["late"] for student in json.loads(imported.output)["students"])
    yield Figure("lost or late, of 300 in the last minute", STUDENTS - on_time, "", at_most=0)


def beside_a_greedy_student(course: Course) -> Figure:
    usual = spread(course.check_seconds, range(1, 101), 20)
    with repeating(lambda: course.send(0, GREEDY_BOT), 0):
        time.sleep(2)
        beside = spread(course.check_seconds, range(101, 201), 20)
    note = f"{1000 * percentile_95(beside):.0f} ms against {1000 * percentile_95(usual):.0f} ms"
    ratio = percentile_95(beside) / percentile_95(usual)
    return Figure("checks beside a greedy student", ratio, "times as long", at_most=2, note=note)


def whole_term(course: Course) -> Iterator[Figure]:
    pages: list[float] = []
    with repeating(page_loader(course, pages), 6 / PAGES_A_SECOND, threads=6):
        for _ in range(TERM_VERSIONS // STUDENTS):
            spread(lambda who: course.send(who, simple_bot()), range(1, STUDENTS), 8)
        while not json.loads(course.call(TEACHER, "/api/ladder") or b"{}").get("settled"):
            time.sleep(1)
    stored = sum(file.stat().st_size for file in (course.folder / "results").iterdir())
    slowest = 1000 * percentile_95(pages)
    yield Figure("a page or call during 10,000 versions", slowest, "ms", at_most=200)
    yield Figure("the server's memory", course.peak_mb(), "MB", at_most=300)
    yield Figure("10,000 versions on disk", stored / 2**20, "MB", at_most=2048)


def kills(course: Course) -> Figure:
    acknowledged: list[int] = []

    def upload() -> None:
        try:
            acknowledged.append(course.send(random.randrange(1, STUDENTS), simple_bot()))
        except (OSError, http.client.HTTPException):
            time.sleep(0.05)

    with repeating(upload, 0.01, threads=2):
        for _ in range(20):
            time.sleep(random.uniform(0.1, 1))
            course.kill()
            course.start()
    lost = 0
    for version in acknowledged:
        time.sleep(0.05)
        try:
            course.call(TEACHER, f"/api/versions/{version}/files")
        except RuntimeError:
            lost += 1
    course.check_seconds(1)
    lost += len(acknowledged) - len(set(acknowledged))
    return Figure("lost in 20 kills", lost, f"of {len(acknowledged)} uploads", at_most=0)


def measure() -> Iterator[Figure]:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        course = Course(Path(folder))
        try:
            yield from last_minute(course)
            yield beside_a_greedy_student(course)
            # Its bots would keep the ladder from settling for an hour.
            course.call(TEACHER, "/api/students/1", "erase")
            course.secrets[0] = course.secrets[1]
            yield from whole_term(course)
            yield kills(course)
        finally:
            course.kill()
