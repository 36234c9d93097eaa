"""Starts the `boulevard` program. It lies outside the package, so that the command imports neither NumPy
nor the engine."""

import importlib.util
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

_OTHERWISE_NAMED = {"libz.so.1": "zlib1g", "libgcc_s.so.1": "libgcc-s1"}


def program() -> Path:
    spec = importlib.util.find_spec("boulevard")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("the package boulevard is missing; install it again")
    return Path(spec.origin).parent / "bin" / "boulevard"


def debian_package(library: str) -> str:
    """Follow Debian's rule: libtbb.so.12 is in libtbb12, and libbz2.so.1.0 in libbz2-1.0."""
    name, _, version = library.partition(".so.")
    return _OTHERWISE_NAMED.get(library, f"{name}{'-' if name[-1].isdigit() else ''}{version}")


def missing_libraries(path: Path) -> str:
    """Say which shared libraries a program lacks and where they are to be had; nothing if it lacks none."""
    tracing = {**os.environ, "LD_TRACE_LOADED_OBJECTS": "1"}
    listing = subprocess.run([path], env=tracing, capture_output=True, text=True, errors="replace").stdout
    libraries = list(dict.fromkeys(re.findall(r"^\s*(\S+) => not found", listing, re.MULTILINE)))
    if not libraries:
        return ""
    return (
        f"this machine lacks {', '.join(libraries)}. On Debian or Ubuntu, run: "
        f"sudo apt-get install {' '.join(map(debian_package, libraries))}"
    )


def main() -> None:
    path = program()
    if missing := missing_libraries(path):
        sys.exit(f"boulevard: {missing}")
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execv(path, ["boulevard", *sys.argv[1:]])
