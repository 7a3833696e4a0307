#!/usr/bin/env python3
"""Checks the sources against the table of layers in docs/architecture.md, and the rules for public headers.

Usage: scripts/layers.py [ROOT]. It prints a line for each fault, and exits with 1 if there is any.
"""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PUBLIC = "include/gpugraph/"
SUFFIXES = {".c", ".h", ".cpp", ".cu", ".cuh"}
SEARCHED = ("include", "src", ".", "src/cli")  # as in the CMakeLists.txt files, after the including file's own folder
COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)
INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"]+)', re.MULTILINE)
CUDA_NAME = re.compile(r"\b(?:cuda\w*|cusparse\w*|CU[a-z]\w*|dim3|__(?:host|device|global)__)\b")
FUNCTION = re.compile(r"(/\*\*(?:(?!\*/).)*\*/\n)?^GG_API [^;(]*?(\w+)\(", re.DOTALL | re.MULTILINE)
THREAD_RULE = re.compile(r"Threads:[\s*]+(?:any|shared|exclusive)\b")


def read_layers(root: Path) -> dict[str, tuple[str, ...]]:
    """By folder, how the paths that it may include begin."""
    section = (root / "docs/architecture.md").read_text().partition("\n## Layers\n")[2].partition("\n## ")[0]
    layers: dict[str, tuple[str, ...]] = {}
    for row in re.findall(r"^\| `.*", section, re.MULTILINE):
        folders, only = (re.findall("`([^`]+)`", cell) for cell in row.split("|")[1:3])
        above = tuple(layers)
        allowed = [path for path in only if path.startswith(above)] if only else above
        layers.update({folder: (folder, PUBLIC, *allowed) for folder in folders})
    return layers


def code_of(text: str) -> str:
    """The text without its comments, line for line."""
    return COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def line_of(match: re.Match[str], group: int = 0) -> int:
    return match.string.count("\n", 0, match.start(group)) + 1


@cache
def includes_of(root: Path, path: str) -> list[tuple[int, str]]:
    """The lines that include one of the project's files, and those files."""
    found = []
    for match in INCLUDE.finditer(code_of((root / path).read_text())):
        places = (os.path.normpath(os.path.join(folder, match[1])) for folder in (os.path.dirname(path), *SEARCHED))
        found += [(line_of(match), place) for place in places if (root / place).is_file()][:1]
    return found


def reached_from(root: Path, path: str) -> list[str]:
    reached = [path]
    for each in reached:
        reached += [header for _, header in includes_of(root, each) if header not in reached]
    return reached


def layer_faults(root: Path, path: str, folder: str, allowed: tuple[str, ...]) -> Iterator[str]:
    """What a header of another layer brings along counts too."""
    for line, header in includes_of(root, path):
        reached = [] if header.startswith(folder) else reached_from(root, header)
        for other in [other for other in reached if not other.startswith(allowed)][:1]:
            way = "" if other == header else f", which {header} brings in"
            yield f"{path}:{line}: {folder} may not include {other}{way}"


def public_faults(path: str, text: str) -> Iterator[str]:
    for match in CUDA_NAME.finditer(code_of(text)):
        yield f"{path}:{line_of(match)}: a public header may not name CUDA's {match[0]}"
    for match in FUNCTION.finditer(text):
        if not THREAD_RULE.search(match[1] or ""):
            yield f'{path}:{line_of(match, 2)}: the comment of {match[2]} needs "Threads: any", "shared" or "exclusive"'


def faults(root: Path) -> Iterator[str]:
    layers = read_layers(root)
    if PUBLIC not in layers:
        yield f"docs/architecture.md: found no table under the heading Layers that begins with {PUBLIC}"
    yield from (f"docs/architecture.md: there is no folder {each}" for each in layers if not (root / each).is_dir())
    tops = {folder.partition("/")[0] for folder in layers}
    for file in sorted(file for top in tops for file in (root / top).rglob("*") if file.suffix in SUFFIXES):
        path = file.relative_to(root).as_posix()
        folder = next((folder for folder in layers if path.startswith(folder)), None)
        if not folder:
            yield f"{path}: it is in no layer; add its folder to the table in docs/architecture.md"
            continue
        yield from layer_faults(root, path, folder, layers[folder])
        if folder == PUBLIC:
            yield from public_faults(path, file.read_text())


def main() -> int:
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1]))
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
