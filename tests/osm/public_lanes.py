#!/usr/bin/env python3
"""Score the car lanes on the test cases of osm2lanes and osm2streets: public_lanes.py PROGRAM FOLDER

FOLDER holds osm2lanes-tests.yml and osm2streets-cases.json. Fails if under 90% are right. Needs PyYAML.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

import yaml  # type: ignore[import-untyped]

SKIPPED = 77


class Case(NamedTuple):
    tags: dict[str, str]
    side: str
    forward: int
    backward: int


def osm2lanes_cases(path: Path) -> Iterator[Case]:
    for case in yaml.safe_load(path.read_text()):
        if case.get("rust") is False:
            continue
        lanes = case["road"]["lanes"]
        cars = [x["direction"] for x in lanes if x["type"] == "travel" and x["designated"] == "motor_vehicle"]
        yield Case(case["tags"], case["driving_side"], cars.count("forward"), cars.count("backward"))


def osm2streets_cases(path: Path) -> Iterator[Case]:
    for case in json.loads(path.read_text())["cases"]:
        lanes = list(zip(case["lanes_left_to_right"], case["directions"], strict=True))
        yield Case(case["tags"], case["driving_side"], lanes.count(("d", "^")), lanes.count(("d", "v")))


def lanes_found(program: str, case: Case, path: Path) -> tuple[int, int]:
    tags = "".join(f"<tag k={quoteattr(k)} v={quoteattr(str(v))}/>" for k, v in case.tags.items())
    path.write_text(
        '<osm><node id="1" lon="10.5" lat="47.25"/><node id="2" lon="10.503" lat="47.25"/>'
        f'<way id="1"><nd ref="1"/><nd ref="2"/>{tags}</way></osm>'
    )
    command = [program, "inspect", str(path), "--way", "1", "--driving-side", case.side, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 2 and "no street" in done.stderr:
        return 0, 0
    done.check_returncode()
    lanes = json.loads(done.stdout)["lanes"]
    return lanes["forward"], lanes["backward"]


def main() -> int:
    program, folder = sys.argv[1], Path(sys.argv[2])
    if not folder.is_dir():
        print(f"skipped: needs {folder}")
        return SKIPPED
    cases = [
        *osm2lanes_cases(folder / "osm2lanes-tests.yml"),
        *osm2streets_cases(folder / "osm2streets-cases.json"),
    ]
    right = 0
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases:
            found = lanes_found(program, case, Path(scratch) / "case.osm")
            if found == (case.forward, case.backward):
                right += 1
            else:
                print(f"{case.tags}: expected {case.forward}+{case.backward}, found {found[0]}+{found[1]}")
    print(f"{right} of {len(cases)} right")
    return 0 if right >= 0.9 * len(cases) else 1


if __name__ == "__main__":
    sys.exit(main())
