"""corridor.py BENCH_CORRIDOR: walkers alone, beside JuPedSim's social force model on the same corridor."""

import subprocess
import sys
import time
from importlib.metadata import version

import jupedsim

PEOPLE = 1000
WIDTH_M = 4
SECONDS = 20
RUN_OUT_M = 100  # As in corridor.cpp, which also has the same starting places and directions.
PACE_M_S = 1.45
DENSITIES_M2 = (0.25, 1.0)


def time_jupedsim(length_m: float) -> tuple[float, float]:
    """CPU milliseconds per simulated second, and the mean speed along the corridor."""
    west, east, half = -RUN_OUT_M, length_m + RUN_OUT_M, WIDTH_M / 2
    floor = [(west, -half), (east, -half), (east, half), (west, half)]
    simulation = jupedsim.Simulation(model=jupedsim.SocialForceModel(), geometry=floor)
    ends = [simulation.add_waypoint_stage((x, 0), 1) for x in (east - 1, west + 1)]
    journeys = [simulation.add_journey(jupedsim.JourneyDescription([end])) for end in ends]
    starts = {}
    for k in range(PEOPLE):
        rank, file = divmod(k, WIDTH_M)
        x, way = length_m * rank * WIDTH_M / PEOPLE, (rank + file) % 2
        walker = jupedsim.SocialForceModelAgentParameters(
            position=(x, file + 0.5 - half),
            orientation=(1 - 2 * way, 0),
            journey_id=journeys[way],
            stage_id=ends[way],
            desired_speed=PACE_M_S,
            radius=0.2,
        )
        starts[simulation.add_agent(walker)] = x
    start = time.process_time()
    simulation.iterate(round(SECONDS / simulation.delta_time()))
    cpu_s = time.process_time() - start
    walked_m = sum(abs(agent.position[0] - starts[agent.id]) for agent in simulation.agents())
    return 1000 * cpu_s / SECONDS, walked_m / PEOPLE / SECONDS


def time_boulevard(program: str, length_m: float) -> tuple[float, float]:
    """The same, as the median of five runs."""
    command = [program, *map(str, (PEOPLE, WIDTH_M, length_m, SECONDS))]
    lines = [subprocess.check_output(command, text=True).split() for _ in range(5)]
    return sorted((float(words[0]), float(words[-2])) for words in lines)[2]


def main() -> None:
    print(f"{PEOPLE} people, both ways along a corridor {WIDTH_M} m wide, for {SECONDS} s, on one thread")
    print(f"CPU ms per simulated second, beside JuPedSim {version('jupedsim')}\n")
    print(f"{'People per m2':>14}{'Boulevard':>11}{'m/s':>6}{'JuPedSim':>11}{'m/s':>6}{'Times':>8}")
    for density_m2 in DENSITIES_M2:
        length_m = PEOPLE / WIDTH_M / density_m2
        ours, our_speed = time_boulevard(sys.argv[1], length_m)
        theirs, their_speed = time_jupedsim(length_m)
        times = theirs / ours
        print(f"{density_m2:14}{ours:11.2f}{our_speed:6.2f}{theirs:11.1f}{their_speed:6.2f}{times:8.0f}")


if __name__ == "__main__":
    main()
