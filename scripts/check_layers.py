#!/usr/bin/env python3
"""Check that each folder of src/ includes only the layers that CMakeLists.txt gives it.

The layers below io must also give the same bits on any machine and do no I/O, so they may not use the parts
of the standard library that would break that.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOT_IN_THE_ENGINE = {
    r"#include <(fstream|iostream|filesystem|cstdio|unistd\.h)>": "only io may read and write",
    r"#include <random>": "use base/random.hpp",
    r"\bstd::(a?sin|a?cos|a?tan|atan2|sinh|cosh|tanh|exp|exp2|log|log2|log10|pow|cbrt|hypot|fma)\(": (
        "its result differs between machines; use base/maths.hpp"
    ),
}


def read_layers(cmake_text: str) -> dict[str, set[str]]:
    """Give each layer with all that it may include: itself, those it uses, and theirs."""
    layers: dict[str, set[str]] = {}
    for name, uses in re.findall(r"^boulevard_layer\((\w+) USES ([^)]*)\)", cmake_text, re.MULTILINE):
        layers[name] = {name}.union(*(layers[used] for used in re.findall(r"\bboulevard_(\w+)", uses)))
    return layers


def faults_in_line(line: str, layer: str, layers: dict[str, set[str]]) -> Iterator[str]:
    included = re.match(r'\s*#include "([^/"]+)/', line)
    if included and included[1] not in layers[layer] | {"hwy"}:
        yield f"{layer} may not include {included[1]}, only {', '.join(sorted(layers[layer]))}"
    for pattern, reason in NOT_IN_THE_ENGINE.items() if "io" not in layers[layer] else ():
        if found := re.search(pattern, line.split("//")[0]):
            yield f"{found[0]}: {reason}"


def faults_in_tree(root: Path) -> Iterator[str]:
    layers = read_layers((root / "CMakeLists.txt").read_text(encoding="utf-8"))
    for path in sorted(path for path in (root / "src").rglob("*") if path.is_file()):
        name = path.relative_to(root)
        if name.parts[1] not in layers:
            yield f"{name}: is in no layer of CMakeLists.txt"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            yield from (f"{name}:{number}: {fault}" for fault in faults_in_line(line, name.parts[1], layers))


if __name__ == "__main__":
    sys.exit("\n".join(faults_in_tree(ROOT)) or None)
