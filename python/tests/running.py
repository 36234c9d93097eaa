"""What several of the tests use."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np

import boulevard

ROOT = Path(__file__).resolve().parents[2]
TOWN = "town:0.6"


def town(**flags):
    return boulevard.Simulation(TOWN, **{"threads": 1, "wander": (60, 40), **flags})


def command(*arguments, **options):
    return subprocess.run(
        [sys.executable, "-m", "boulevard", *map(str, arguments)], capture_output=True, text=True, **options
    )


def answer(*arguments):
    done = command(*arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def state_hash(sim):
    return sim.summary()["state_hash"]


def random_trips(sim, count, mode="car"):
    ends = sim.to_lon_lat(np.random.default_rng(1).uniform(-250, 250, (count, 2, 2))).reshape(count, 4)
    return [
        dict(zip(["from_lon", "from_lat", "to_lon", "to_lat"], row, strict=True), mode=mode) for row in ends
    ]


def build_folder():
    return Path(os.environ.get("BOULEVARD_BUILD_DIR", ROOT / "build"))
