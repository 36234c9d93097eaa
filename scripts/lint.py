#!/usr/bin/env python3
"""Run every linter on the whole tree, or on some files and folders. `./dev lint` installs them first."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILE_COMMANDS = ROOT / "build-lint/compile_commands.json"
CPP_SUFFIXES = {".cpp", ".hpp", ".inl", ".cu"}
PYTHON_SUFFIXES = {".py", ".pyi"}
CLANG_TIDY = shutil.which("clang-tidy-22") or "clang-tidy-14"
NPM_RUN = ("npm", "run", "--prefix", "web", "--silent")

COMMON_HEADERS = """algorithm array chrono cmath filesystem fstream functional map memory optional set string
    unordered_map vector fmt/core.h gtest/gtest.h nlohmann/json.hpp"""

Command = list[str | Path]


def files_under(paths: list[Path]) -> list[Path]:
    """Give the files that git tracks or would add, relative to the root."""
    command: Command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return sorted({Path(name) for name in names.split("\0") if (ROOT / name).is_file()})


def sources_of(unit: Path) -> list[Path]:
    """Give the sources that a unity file joins, or else the file itself."""
    if "Unity" not in unit.parts:
        return [unit]
    return [Path(name) for name in re.findall(r'^#include "(.*)"', unit.read_text("utf-8"), re.MULTILINE)]


def units_covering(files: list[Path]) -> list[Path]:
    """Give the translation units that hold the sources, and those beside the headers, the largest first."""
    sources = {ROOT / file for file in files}
    folders = {source.parent for source in sources if source.suffix != ".cpp"}
    units = {Path(entry["file"]) for entry in json.loads(COMPILE_COMMANDS.read_text("utf-8"))}
    chosen = [unit for unit in units if any(s in sources or s.parent in folders for s in sources_of(unit))]
    return sorted(chosen, key=lambda unit: -sum(source.stat().st_size for source in sources_of(unit)))


def precompile_headers() -> list[str]:
    """Give clang-tidy's flags for the commonest headers, parsed once. That is half its time on a small unit.

    The layers do without, so that a missing #include shows there.
    """
    header, compiled = (COMPILE_COMMANDS.with_name(name) for name in ("common.hpp", "common.pch"))
    header.write_text("".join(f"#include <{name}>\n" for name in COMMON_HEADERS.split()), "utf-8")
    flags = ["-std=c++20", "-fPIC", "-fvisibility=hidden", "-fvisibility-inlines-hidden", "-fno-math-errno"]
    compiler = Path(CLANG_TIDY).name.replace("clang-tidy", "clang++")
    if shutil.which(compiler) is None:
        return []
    quiet = ["-w", "-DFMT_SHARED", "-DGTEST_HAS_PTHREAD=1", "-fpch-instantiate-templates"]
    subprocess.run([compiler, *flags, *quiet, "-xc++-header", header, "-o", compiled], check=True)
    return [f"--extra-arg={flag}" for flag in (*flags, "-include-pch", compiled)]


def touches_page(files: list[Path]) -> bool:
    return any(file.parts[0] == "web" for file in files)


def checks_for(files: list[Path]) -> list[Command]:
    cpp = [file for file in files if file.suffix in CPP_SUFFIXES]
    python = [file for file in files if file.suffix in PYTHON_SUFFIXES]
    shell = [file for file in files if file.suffix == ".sh" or str(file) in ("dev", ".ci/run")]
    checks: list[Command] = []
    if cpp:
        checks.append(["clang-format-14", "--dry-run", "--Werror", *cpp])
        checks += [[sys.executable, f"scripts/check_{what}.py"] for what in ("layers", "names")]
    if python:
        checks.append(["ruff", "check", "--quiet", *python])
        checks.append(["ruff", "format", "--check", "--quiet", *python])
    if typed := [file for file in python if "tests" not in file.parts]:
        checks.append(["mypy", "--no-error-summary", *typed])
    if shell:
        checks.append(["shellcheck", "--external-sources", *shell])
    if touches_page(files):
        checks.append([*NPM_RUN, "lint"])
    tidy: Command = [CLANG_TIDY, "--quiet", "--config-file=.clang-tidy", "-p", COMPILE_COMMANDS.parent]
    units = units_covering(cpp)
    outer = [unit for unit in units if not sources_of(unit)[0].is_relative_to(ROOT / "src")]
    with_headers = [*tidy, *precompile_headers()] if outer else tidy
    return checks + [[*(with_headers if unit in outer else tidy), unit] for unit in units]


def passes(command: Command) -> bool:
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if done.returncode != 0:
        findings = re.sub(r"^\d+ warnings? generated\.\n", "", done.stdout, flags=re.MULTILINE)
        print(f"---- {Path(command[0]).name}\n{findings}", end="", flush=True)
    return done.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev lint", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--format", action="store_true", help="rewrite the files instead of checking them")
    options = parser.parse_args()
    files = files_under([path.resolve() for path in options.paths])
    if not files:
        parser.error("no file of the repository lies under those paths")
    commands: list[Command]
    if options.format:
        formatters = {("clang-format-14", "-i"): CPP_SUFFIXES, ("ruff", "format"): PYTHON_SUFFIXES}
        chosen = {
            tool: [file for file in files if file.suffix in kinds] for tool, kinds in formatters.items()
        }
        commands = [[*tool, *names] for tool, names in chosen.items() if names]
        if touches_page(files):
            commands.append([*NPM_RUN, "format"])
    else:
        commands = checks_for(files)
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        results = list(pool.map(passes, commands))
    print(f"lint: {results.count(True)} passed, {results.count(False)} failed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
