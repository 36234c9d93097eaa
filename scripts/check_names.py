#!/usr/bin/env python3
"""Check that no two files give one name to different types or constants.

The linker would merge their templates and inline functions without a word, and the compiler sees it only if
some source includes both.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("src", "apps", "python", "validation", "bench", "tests")
DEFINITION = re.compile(
    r"(?:struct|class|union|enum class|enum) (?:alignas\(\w+\) )?(\w+)(?: final)?(?: :[^;]*| \{.*)$"
    r"|inline constexpr [^=(]*\b(k[A-Z]\w*) ="
)


def names_in(text: str) -> Iterator[tuple[str, int]]:
    """Give each qualified name that other files can see, and its line. It relies on the formatter."""
    namespaces: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if opened := re.match(r"(?:inline )?namespace ([\w:]*) ?\{[^}]*$", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif all(namespaces) and (defined := DEFINITION.match(line)):
            yield "::".join([*namespaces, defined[1] or defined[2]]), number


def faults_in_tree(root: Path) -> Iterator[str]:
    first: dict[str, tuple[Path, int]] = {}
    for path in (path for top in FOLDERS for path in sorted((root / top).rglob("*.[ch]pp"))):
        file = path.relative_to(root)
        for name, number in names_in(path.read_text(encoding="utf-8")):
            other, other_number = first.setdefault(name, (file, number))
            # Each folder of tests is a program of its own.
            if other != file and (other.parts[0] != "tests" or other.parent == file.parent):
                yield f"{file}:{number}: {name} is also defined at {other}:{other_number}"


if __name__ == "__main__":
    sys.exit("\n".join(faults_in_tree(ROOT)) or None)
