"""Sweeps the number of cars in a city, and plots its flow against its density.

python examples/flow_density.py flow.png [MAP]
"""

import argparse

import matplotlib.pyplot as plt

import boulevard
from boulevard import study

parser = argparse.ArgumentParser(description="Plot a city's flow against its density.")
parser.add_argument("picture", help="the file to write, such as flow.png")
parser.add_argument("map", nargs="?", default="town:1", help="a map or town:KM")
arguments = parser.parse_args()

# Wandering cars never arrive, so each run holds its density from start to end.
lane_km = boulevard.Simulation(arguments.map, wander=(1, 0)).lane_km
demands = {density: (round(density * lane_km), 0) for density in (2, 8, 15, 25, 40, 60, 80, 100, 120, 135)}
try:
    table = study.sweep(arguments.map, {"wander": demands}, seeds=3, duration="20m", warmup="10m")
except study.SweepError as error:  # Some maps have no room for the highest densities.
    print(error)
    table = error.table

table["density"] = table["wander"]  # The column holds each demand's label.
table["flow"] = table["density"] * table["modes.car.mean_speed_kmh"]
mean = table.groupby("density")["flow"].mean()
print(mean.round().to_string())

figure, axes = plt.subplots(layout="constrained")
axes.plot(mean, label="Mean")
axes.plot(table["density"], table["flow"], ".", label="One seed")
axes.set(xlabel="Density (cars per km of lane)", ylabel="Flow (cars per hour per lane)", title=arguments.map)
axes.set(xlim=(0, None), ylim=(0, None))
axes.legend()
figure.savefig(arguments.picture, dpi=150)
