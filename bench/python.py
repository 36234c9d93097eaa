"""python.py [MAP]: reading the positions of 200,000 agents from Python, beside one tick."""

import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import boulevard

PARIS = Path(__file__).parents[2] / "shared/data/maps/paris-streets.osm.pbf"
OF_EACH = 100_000
TICKS = 300


def time_readings(city: str | Path, threads: int) -> None:
    sim = boulevard.Simulation(city, wander=(OF_EACH, OF_EACH), threads=threads)
    sim.run(30)
    tasks: dict[str, Callable[[], object]] = {
        "one tick": sim.step,
        "positions": lambda: (sim.vehicles.positions, sim.people.positions),
        "ids": lambda: (sim.vehicles.ids, sim.people.ids),
        "speeds": lambda: (sim.vehicles.speeds, sim.people.speeds),
    }
    spent_s = dict.fromkeys(tasks, 0.0)
    for _ in range(TICKS):
        for name, task in tasks.items():
            began = time.perf_counter()
            task()
            spent_s[name] += time.perf_counter() - began
    print(f"{len(sim.vehicles) + len(sim.people)} agents on {threads or 'all'} thread(s)")
    for name, seconds in spent_s.items():
        print(f"  {name:10} {1000 * seconds / TICKS:6.2f} ms  {seconds / spent_s['one tick']:5.2f} ticks")


if __name__ == "__main__":
    warnings.simplefilter("ignore", boulevard.InputWarning)
    for count in 1, 0:
        time_readings(sys.argv[1] if len(sys.argv) > 1 else PARIS if PARIS.exists() else "town:22", count)
