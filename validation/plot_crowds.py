"""Plot the experiments on walking beside the published figures: plot_crowds.py DATA_FOLDER PICTURE_FOLDER"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle
from PIL import Image

Rows = list[dict[str, str]]

# Speed in m/s by people per square metre, from the Hermes corridor runs of Forschungszentrum Jülich.
ONE_WAY = {0.5: 1.34, 1.14: 1.2, 1.68: 0.96, 2.06: 0.66, 3.06: 0.34}
TWO_WAY = {0.49: 1.42, 0.86: 1.25, 1.55: 0.85, 1.93: 0.66}
SPECIFIC_FLOW = 1.9  # People per metre of opening and second.
BLUE, ORANGE, GREY = "#1f66b4", "#f07f0e", "0.88"


def read(path: Path) -> Rows:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def where(rows: Rows, **values: float) -> Rows:
    return [row for row in rows if all(float(row[name]) == value for name, value in values.items())]


def means(rows: Rows, by: str, of: str) -> dict[float, float]:
    groups = defaultdict(list)
    for row in rows:
        groups[float(row[by])].append(float(row[of]))
    return {key: fmean(values) for key, values in groups.items()}


def plot_flow(corridors: Rows, openings: Rows) -> Figure:
    figure, panels = plt.subplots(1, 3, figsize=(11, 3.3))
    cases = ((1, ONE_WAY, 0.15, "One way, 1.8 m wide"), (2, TWO_WAY, 0.2, "Two ways, 3.6 m wide"))
    for panel, (ways, published, within, title) in zip(panels, cases, strict=False):
        speeds = means(where(corridors, ways=ways), "density_per_m2", "speed_m_s")
        panel.errorbar(
            list(published), list(published.values()), within, fmt="ks", label=f"published ± {within}"
        )
        panel.plot(list(speeds), list(speeds.values()), "o-", label="measured")
        panel.set(title=title, xlabel="people per m²", ylabel="m/s", ylim=(0, 1.7))
        panel.legend()
        print(title, *(f"{density}: {speed:.2f}" for density, speed in speeds.items()), sep="; ")
    flows = means(openings, "width_m", "flow_per_s")
    line = [SPECIFIC_FLOW * width for width in flows]
    panels[2].fill_between(
        list(flows), [0.8 * flow for flow in line], [1.2 * flow for flow in line], color=GREY
    )
    panels[2].plot(list(flows), line, "k--", label="published, within 20%")
    panels[2].plot(list(flows), list(flows.values()), "o", label="measured")
    panels[2].set(title="Through an opening", xlabel="width, m", ylabel="people per s", ylim=(0, None))
    panels[2].legend()
    print(
        "Per metre of opening", *(f"{width}: {flow / width:.2f}" for width, flow in flows.items()), sep="; "
    )
    return figure


def plot_lane_counts(lanes: Rows) -> Figure:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2))
    for keeps_side, label in ((1, "keeping to one side"), (0, "with no such habit")):
        own = where(lanes, keeps_side=keeps_side)
        shares = means(where(own, width_m=3.6), "time_s", "share_in_lanes")
        left.plot(list(shares), list(shares.values()), "o-", label=label)
        counts = means([row for row in own if float(row["time_s"]) >= 60], "width_m", "lanes")
        right.plot(list(counts), list(counts.values()), "o-", label=label)
        print(
            f"Lanes {label}: {shares[20]:.2f} at 20 s",
            *(f"{w}: {n:.1f}" for w, n in counts.items()),
            sep="; ",
        )
    right.plot([2, 10], [0.36 * width + 0.59 for width in (2, 10)], "k--", label="Helbing and Molnár")
    left.set(title="Nearest neighbour goes the same way", xlabel="s", ylabel="share", ylim=(0.4, 1))
    right.set(title="Lanes side by side", xlabel="width, m", ylim=(0, None))
    left.legend()
    right.legend()
    return figure


def draw_people(panel: Axes, rows: Rows, colours: dict[str, str], nose_m: float) -> None:
    for row in rows:
        x, y = float(row["x_m"]), float(row["y_m"])
        panel.add_patch(Circle((x, y), 0.2, color=colours[row["id"]], lw=0, zorder=3))
        nose = ([x, x + nose_m * float(row["heading_x"])], [y, y + nose_m * float(row["heading_y"])])
        panel.plot(*nose, color="k", lw=0.6, zorder=4)
    panel.set(aspect="equal", xticks=[], yticks=[])


def plot_lanes(frames: Rows) -> Figure:
    figure, panels = plt.subplots(1, 4, figsize=(12, 3.3))
    shots = (("lanes", 0, 15), ("lanes", 5, 15), ("lanes", 20, 15), ("free lanes", 60, 24))
    for panel, (scene, time_s, reach_m) in zip(panels, shots, strict=True):
        rows = where([row for row in frames if row["scene"] == scene], time_s=time_s)
        draw_people(panel, rows, {row["id"]: (BLUE, ORANGE)[int(row["id"]) % 2] for row in rows}, 0)
        title = f"{time_s} s" if scene == "lanes" else f"8 m wide, no habit, {time_s} s"
        panel.set(title=title, xlim=(0, reach_m), ylim=(0, reach_m))
    return figure


def plot_film(
    rows: Rows, times_s: list[int], ground: list[tuple[float, float, float, float]], box: list[int]
) -> Figure:
    """A panel for each time. Each person trails the last two seconds of their walk."""
    tracks = defaultdict(list)
    for row in rows:
        tracks[row["id"]].append([float(row[name]) for name in ("time_s", "x_m", "y_m")])
    colours = {
        key: BLUE if sum(track[-1][1:]) > sum(track[0][1:]) else ORANGE for key, track in tracks.items()
    }
    figure, panels = plt.subplots(
        len(times_s) // 3, 3, figsize=(11, 0.2 + 3.7 * (len(times_s) // 3)), squeeze=False
    )
    for panel, time_s in zip(panels.flat, times_s, strict=True):
        for x, y, width, height in ground:
            panel.add_patch(Rectangle((x, y), width, height, color=GREY, lw=0))
        for key, track in tracks.items():
            trail = [point for point in track if time_s - 2 <= point[0] <= time_s]
            panel.plot(
                [point[1] for point in trail], [point[2] for point in trail], color=colours[key], lw=0.6
            )
        draw_people(panel, where(rows, time_s=time_s), colours, 0.35)
        panel.set(title=f"{time_s} s", xlim=box[:2], ylim=box[2:])
    return figure


def save(figure: Figure, path: Path) -> None:
    figure.set_layout_engine("constrained")
    figure.savefig(path, dpi=90)
    Image.open(path).convert("RGB").quantize(32).save(path, optimize=True)


def main(data: Path, pictures: Path) -> None:
    frames = read(data / "crowd_frames.csv")
    crossing, corner = ([row for row in frames if row["scene"] == scene] for scene in ("crossing", "corner"))
    street = [(-30.0, -8.0, 60.0, 3.0), (-30, 5, 60, 3), (-2, -8.5, 4, 17)]
    sidewalk = [(-30.0, -1.75, 31.75, 3.5), (-1.75, -1.75, 3.5, 30)]
    figures = {
        "flow": plot_flow(read(data / "crowd_corridors.csv"), read(data / "crowd_openings.csv")),
        "lane-counts": plot_lane_counts(read(data / "crowd_lanes.csv")),
        "lanes": plot_lanes(frames),
        "crossing": plot_film(crossing, [99, 102, 105, 108, 111, 114], street, [-9, 9, -9, 9]),
        "corner": plot_film(corner, [60, 63, 66], sidewalk, [-11, 3, -3, 11]),
    }
    for name, figure in figures.items():
        save(figure, pictures / f"crowd-{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
