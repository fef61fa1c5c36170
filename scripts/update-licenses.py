#!/usr/bin/env python3
"""Writes licenses/THIRD-PARTY-LICENSES.txt. With --check, only fails if it is out of date.

It covers each crate that is linked on a released system, Lua, the word list, and the notices in
licenses/, which are for what cargo does not know about. Each of those starts with its title, and
may write {MIT} for that licence's terms.
"""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
OUTPUT = ROOT / "licenses/THIRD-PARTY-LICENSES.txt"
RELEASE_WORKFLOW = ROOT / ".github/workflows/release.yml"
# These ask no more of a binary than that their notices go with it.
PERMISSIVE = {
    *("0BSD", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "BSL-1.0", "CC0-1.0"),
    *("ISC", "MIT", "MIT-0", "Unicode-3.0", "Unlicense", "Zlib", "bzip2-1.0.6"),
}
NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
HEADING = """\
ttt is built with the work of others, under the terms below. Where a crate offers a choice, it is
used under one of the licences that are shown. Not every part is in the binary for every system.
"""

Package = dict[str, Any]
Notice = tuple[str, str]
"""What a text covers, and the text."""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def read(file: Path) -> str:
    lines = file.read_text(encoding="utf-8-sig").splitlines()
    return textwrap.dedent("\n".join(line.rstrip() for line in lines)).strip("\n")


def mit_terms() -> str:
    own = read(ROOT / "LICENSE")
    return own[own.index("Permission is hereby granted") :]


def linked_crates() -> set[tuple[str, str]]:
    """Names and versions. Macros and build scripts leave none of their own code behind."""
    targets = re.findall(r"\btarget: ([\w-]+)", read(RELEASE_WORKFLOW))
    flags = [f"--target={target}" for target in targets]
    tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *flags)
    return set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))


def choices(package: Package) -> list[set[str]]:
    """A crate's terms: one licence out of each set must be kept to."""
    terms = (package["license"] or "").split(" AND ")
    return [set(re.split(r" OR |/", term.strip("()"))) for term in terms]


def crate_notices(package: Package) -> Iterator[Notice]:
    name, terms = package["name"], choices(package)
    if not all(choice & PERMISSIVE for choice in terms):
        sys.exit(f"{name} is under {package['license']}: see whether ttt may ship with it")
    folder = Path(package["manifest_path"]).parent
    files = sorted(it for it in folder.iterdir() if it.is_file() and NOTICE_FILE.match(it.name))
    needs_apache = any(choice & PERMISSIVE == {"Apache-2.0"} for choice in terms)
    files = [it for it in files if needs_apache or "apache" not in it.name.lower()]
    if files:
        yield from ((name, read(file)) for file in files)
    elif all("MIT" in choice for choice in terms):
        authors = [author.split(" <")[0] for author in package["authors"]]
        yield name, f"Copyright (c) {', '.join(authors) or f'The {name} authors'}\n\n{mit_terms()}"
    else:
        sys.exit(f"{name} comes with no text for its licence, {package['license']}")


def lua_notice(lua_src: Package) -> Notice:
    folder = re.findall(r'LUA_FOLDER: &str = "(.*)"', read(ROOT / "build.rs"))[0]
    header = read(Path(lua_src["manifest_path"]).parent / folder / "lua.h")
    comment = re.findall(r"\*{70,}\n(.*?)\n\*{70,}", header, re.DOTALL)[-1]
    return "Lua, with changes", re.sub(r"^\* ?", "", comment, flags=re.MULTILINE)


def notices() -> Iterator[Notice]:
    metadata = json.loads(cargo("metadata", "--format-version=1"))
    packages = {(package["name"], package["version"]): package for package in metadata["packages"]}
    yield lua_notice(next(it for it in packages.values() if it["name"] == "lua-src"))
    yield "The word list, from SCOWL", read(ROOT / "data/words.LICENSE")
    for file in sorted(set(OUTPUT.parent.glob("*.txt")) - {OUTPUT}):
        title, text = read(file).split("\n\n", 1)
        yield title, text.replace("{MIT}", mit_terms())
    for crate in sorted(linked_crates()):
        if packages[crate]["id"] not in metadata["workspace_members"]:
            yield from crate_notices(packages[crate])


def render() -> str:
    """Gives each text once. Versions are left out, so that most updates change nothing."""
    groups: dict[str, tuple[dict[str, None], str]] = {}
    for name, text in notices():
        groups.setdefault(" ".join(text.split()), ({}, text))[0][name] = None
    rule, parts = "=" * 100, [HEADING]
    for names, text in groups.values():
        title = textwrap.fill(", ".join(names), 100, break_on_hyphens=False)
        parts.append(f"{rule}\n{title}\n{rule}\n\n{text}\n")
    return "\n".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    only_checks = parser.parse_args().check
    text = render().encode()
    if not only_checks:
        OUTPUT.write_bytes(text)
    elif OUTPUT.read_bytes() != text:
        sys.exit(f"{OUTPUT.relative_to(ROOT)} is out of date: run scripts/update-licenses.py")


if __name__ == "__main__":
    main()
