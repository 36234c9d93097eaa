"""Plot the planned days beside travel surveys: plot_demand.py DATA_FOLDER PICTURE_FOLDER"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from plot_traffic import Rows, column, read

# Vehicle trips on a Wednesday, by hour from midnight: United States, National Household Travel Survey 2001,
# as table NT-3 of the Federal Highway Administration's Highway Statistics 2006 gives them.
SURVEY_HOURS = [147, 82, 83, 36, 249, 639, 1607, 3893, 2994, 2294, 2600, 2967]
SURVEY_HOURS += [3166, 3032, 3321, 3888, 3959, 4377, 3746, 2819, 2061, 1559, 783, 381]

# By straight-line distance, in percent: Transport and Travel in Scotland 2019, annex A.
BANDS = ["<1", "1-2", "2-3", "3-5", "5-10", "10-15"]
SURVEY_TRIPS = [23.4, 14.8, 9.7, 12.7, 15.4, 7.5]
SURVEY_WALK = [64, 31, 15, 6, 2, 1]
SURVEY_DRIVER = [26, 47, 55, 60, 68, 69]
SURVEY_PASSENGER = [6, 12, 15, 15, 15, 15]
SURVEY_BUS = [1, 6, 10, 12, 10, 10]
SURVEY_RAIL = [0, 0, 0, 3, 2, 4]

MODES = ("car", "walk", "transit")


def percentages(counts: list[float] | list[int]) -> list[float]:
    return [100 * count / sum(counts) for count in counts]


def all_modes(rows: Rows) -> list[float]:
    return [sum(float(row[mode]) for mode in MODES) for row in rows]


def by_map(rows: Rows) -> dict[str, Rows]:
    maps: dict[str, Rows] = {}
    for row in rows:
        maps.setdefault(row["map"], []).append(row)
    return maps


def plot_hours(name: str, rows: Rows, lived: Rows) -> Figure:
    figure, panel = plt.subplots(figsize=(9, 3.2))
    edges = range(25)
    panel.stairs(percentages(SURVEY_HOURS), edges, fill=True, color="0.85", label="survey: vehicle trips")
    panel.stairs(percentages(column(rows, "car")), edges, linewidth=2, label=f"{name}: car trips")
    panel.stairs(percentages(all_modes(rows)), edges, linestyle="--", linewidth=2, label=f"{name}: all trips")
    panel.stairs(percentages(all_modes(lived)), edges, color="black", label="built-in town: as lived")
    panel.set(title="Departures by hour", xlabel="hour", ylabel="% of the day's", xticks=range(0, 25, 2))
    panel.legend(loc="upper left")
    return figure


def plot_distances(maps: dict[str, Rows]) -> Figure:
    figure, (lengths, modes) = plt.subplots(1, 2, figsize=(11, 3.6))
    lengths.bar(BANDS, percentages(SURVEY_TRIPS), color="0.85", label="survey")
    for name, rows in maps.items():
        lengths.plot(BANDS, percentages(all_modes(rows[: len(BANDS)])), "o-", label=name)
    lengths.set(title="Trip lengths", xlabel="km, in a straight line", ylabel="% of trips under 15 km")
    lengths.legend()

    name, rows = next(iter(maps.items()))
    rows = [row for row in rows[: len(BANDS)] if all_modes([row])[0] > 0]
    by_car = [driver + passenger for driver, passenger in zip(SURVEY_DRIVER, SURVEY_PASSENGER, strict=True)]
    by_transit = [bus + rail for bus, rail in zip(SURVEY_BUS, SURVEY_RAIL, strict=True)]
    for k, (mode, survey) in enumerate(zip(MODES, (by_car, SURVEY_WALK, by_transit), strict=True)):
        shares = [100 * own / total for own, total in zip(column(rows, mode), all_modes(rows), strict=True)]
        modes.plot(BANDS, survey, "--", color=f"C{k}")
        modes.plot([BANDS[int(row["band"])] for row in rows], shares, "o-", color=f"C{k}", label=mode)
    modes.set(
        title=f"Mode by distance: {name}, survey dashed", xlabel="km, in a straight line", ylabel="% of trips"
    )
    modes.legend()
    return figure


def main() -> None:
    data, pictures = Path(sys.argv[1]), Path(sys.argv[2])
    pictures.mkdir(parents=True, exist_ok=True)
    name, planned = next(iter(by_map(read(data / "demand_hours.csv")).items()))
    lived = read(data / "demand_lived.csv")
    figures = {
        "hours": plot_hours(name, planned, lived),
        "distances": plot_distances(by_map(read(data / "demand_bands.csv"))),
    }
    for subject, figure in figures.items():
        figure.tight_layout()
        figure.savefig(pictures / f"demand_{subject}.png", dpi=80)
    print((data / "demand_totals.csv").read_text())
    print(f"As lived, {sum(column(lived, 'arrived')):.0f} of {sum(all_modes(lived)):.0f} trips arrived")


if __name__ == "__main__":
    main()
