"""Run every signal by max pressure, beside the built-in controllers on the same traffic.

Usage: python max_pressure.py [MAP]

Every few seconds each junction turns to the phase whose queues most exceed those of the roads that they
lead into (Varaiya, 2013). It sees only vehicles, so the town here has no people. It does better than
fixed time, but not than the default, which is actuated and looks at its detectors twice a second.
"""

import sys

import boulevard

DECIDE_EVERY_S = 10
MINUTES = 15


def choose_phases(sim: boulevard.Simulation) -> None:
    queued = sim.roads.queued
    for signal in sim.signals:
        pressures = [(queued[phase.from_roads] - queued[phase.to_roads]).sum() for phase in signal.phases]
        if max(pressures) > 0:
            sim.set_phase(signal, pressures.index(max(pressures)))


city = sys.argv[1] if len(sys.argv) > 1 else "town:2"
default = boulevard.Simulation(city, wander=(1000, 0))
fixed = boulevard.Simulation(city, wander=(1000, 0), settings={"traffic.signals": "fixed"})
controlled = default.clone()

default.run(MINUTES * 60)
fixed.run(MINUTES * 60)
for _ in range(MINUTES * 60 // DECIDE_EVERY_S):
    choose_phases(controlled)
    controlled.run(DECIDE_EVERY_S)

for name, sim in [("default", default), ("max pressure", controlled), ("fixed time", fixed)]:
    print(f"{name:13} {sim.summary()['modes']['car']['mean_speed_kmh']:.1f} km/h")
