"""Plot the traffic experiments beside the published figures: plot_traffic.py DATA_FOLDER PICTURE_FOLDER"""

import csv
import sys
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

Rows = list[dict[str, str]]


def read(path: Path) -> Rows:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def column(rows: Rows, name: str) -> list[float]:
    return [float(row[name]) for row in rows]


def plot_signal(discharge: Rows, delay: Rows) -> Figure:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2))
    places = column(discharge, "place")
    left.plot(places, [2 + place * 3600 / 1900 for place in places], "k--", label="1,900 an hour, 2 s lost")
    left.plot(places, column(discharge, "passing_s"), "o", label="measured")
    left.set(
        title="A queue leaving a green", xlabel="place in the queue", ylabel="s after the start of green"
    )
    left.legend()
    saturation, webster = column(delay, "saturation"), column(delay, "webster_s")
    right.fill_between(saturation, [0.8 * s for s in webster], [1.2 * s for s in webster], color="0.9")
    right.plot(saturation, webster, "k--", label="Webster, within 20%")
    right.plot(saturation, column(delay, "measured_s"), "o", label="measured")
    right.set(
        title="Delay at a fixed signal", xlabel="degree of saturation", ylabel="s per car", ylim=(0, None)
    )
    right.legend()
    return figure


def plot_capacity(rows: Rows) -> Figure:
    movements = list(dict.fromkeys(row["movement"] for row in rows))
    figure, panels = plt.subplots(1, len(movements), figsize=(12, 3), sharey=True)
    for panel, movement in zip(panels, movements, strict=True):
        own = [row for row in rows if row["movement"] == movement]
        flow, published = column(own, "priority_per_hour"), column(own, "published_per_hour")
        panel.fill_between(flow, [0.8 * c for c in published], [1.2 * c for c in published], color="0.9")
        panel.plot(flow, published, "k--", label="published, within 20%")
        panel.plot(flow, column(own, "measured_per_hour"), "o", label="measured")
        panel.set(title=movement, xlabel="priority flow, cars/h")
    panels[0].set(ylabel="capacity, cars/h", ylim=(0, None))
    panels[-2].legend()
    return figure


def plot_ring(samples: Rows) -> Figure:
    late = [row for row in samples if 600 <= float(row["time_s"]) < 780]
    figure, panel = plt.subplots(figsize=(9, 3.2))
    speeds = [speed * 3.6 for speed in column(late, "speed_m_s")]
    dots = panel.scatter(
        column(late, "time_s"), column(late, "along_m"), c=speeds, s=5, cmap="RdYlGn", vmin=0
    )
    figure.colorbar(dots, label="km/h")
    panel.set(title="22 cars on a ring of 230 m", xlabel="s", ylabel="m along the ring")
    return figure


def main() -> None:
    data, pictures = Path(sys.argv[1]), Path(sys.argv[2])
    pictures.mkdir(parents=True, exist_ok=True)
    figures = {
        "signal": plot_signal(read(data / "discharge.csv"), read(data / "signal_delay.csv")),
        "capacity": plot_capacity(read(data / "capacity.csv")),
        "ring": plot_ring(read(data / "ring_samples.csv")),
    }
    for name, figure in figures.items():
        figure.tight_layout()
        figure.savefig(pictures / f"traffic_{name}.png", dpi=80)
    for name in ("capacity", "signal_delay", "ring"):
        print((data / f"{name}.csv").read_text())


if __name__ == "__main__":
    main()
