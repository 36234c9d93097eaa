#!/usr/bin/env python3
"""Draw the GeoJSON of `boulevard inspect`, and optionally a run's trajectories on it.

Examples:
  scripts/plot.py city.geojson -o city.png
  scripts/plot.py city.geojson --at 7.421,43.735 --radius 60 --labels
  scripts/plot.py city.geojson --junction 12 --trajectories out/trajectories.csv --time 29100
  scripts/plot.py city.geojson --busiest 9
"""

import argparse
import csv
import json
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyproj
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.path import Path as Outline
from numpy.typing import NDArray

Points = NDArray[np.float64]

# In the order of painting.
COLOURS = {
    "water": "#aad3df",
    "park": "#cdebb0",
    "square": "#e8e2d4",
    "building": "#d9c9bd",
    "track": "#a08cb4",
    "carriageway": "#b4b4b4",
    "junction": "#8a94a6",
    "lane": "#6e6e6e",
    "square_path": "#d8ceb4",
    "footway": "#e6b98c",
    "steps": "#d9825b",
    "verge": "#b5cc8e",
    "sidewalk": "#f0d060",
    "corner": "#e0a030",
    "crossing": "#ffffff",
    "turn": "#0040d0",
    "parking": "#7fb2e5",
    "door_path": "#c00060",
    "door": "#c00060",
    "gateway": "#00a040",
}
EDGE_COLOURS = {"lane": "white", "door_path": COLOURS["door_path"], "gateway": COLOURS["gateway"]}
MARK_WIDTHS = {"door_path": 0.7, "gateway": 8}  # These are too small to see without a line round them.
SIGNAL_COLOUR = "#b08a8a"
BUS_LANE_COLOUR = "#a05050"
DETAIL_RADIUS_M = 300  # Turns, arrows and outlines are drawn in views up to this size.


@dataclass
class Surface:
    rings: list[Points]
    properties: dict[str, Any]
    low: Points
    high: Points

    @property
    def centre(self) -> Points:
        return (self.low + self.high) / 2


@dataclass
class View:
    centre: Points
    radius_m: float
    title: str = ""

    def shows(self, low: Points, high: Points) -> bool:
        return bool((low < self.centre + self.radius_m).all() and (high > self.centre - self.radius_m).all())


def read_surfaces(path: Path) -> tuple[list[Surface], pyproj.Proj]:
    collection = json.loads(path.read_text(encoding="utf-8"))
    projection = pyproj.Proj(collection["projection"])
    surfaces = []
    for feature in collection["features"]:
        geometry = feature["geometry"]
        parts = geometry["coordinates"] if geometry["type"] == "MultiPolygon" else [geometry["coordinates"]]
        rings = [np.column_stack(projection(*np.array(ring).T)) for part in parts for ring in part if ring]
        if rings:
            points = np.concatenate(rings)
            surfaces.append(Surface(rings, feature["properties"], points.min(axis=0), points.max(axis=0)))
    return surfaces, projection


def colour_of(properties: dict[str, Any]) -> str:
    if properties["kind"] == "junction" and properties["control"] == "signal":
        return SIGNAL_COLOUR
    if properties["kind"] == "lane" and not properties["cars"]:
        return BUS_LANE_COLOUR
    return COLOURS[properties["kind"]]


def outline_of(surface: Surface) -> Outline:
    return Outline.make_compound_path(*(Outline(ring, closed=True) for ring in surface.rings))


def draw_lane_arrow(axes: Axes, lane: Surface) -> None:
    """A lane's ring starts at its right rear corner, and ends at its left rear one."""
    ring = lane.rings[0]
    rear, ahead = (ring[0] + ring[-2]) / 2, ring[1] - ring[0]
    ahead = ahead / max(1e-6, math.hypot(*ahead))
    axes.arrow(*(rear + ahead), *(ahead * 1.5), head_width=0.9, color="white", linewidth=0.5, zorder=500)


def draw_surfaces(axes: Axes, surfaces: list[Surface], view: View, labels: bool) -> None:
    close = view.radius_m <= DETAIL_RADIUS_M
    layers = defaultdict(list)
    for surface in surfaces:
        kind = surface.properties["kind"]
        if kind in COLOURS and (close or kind != "turn") and view.shows(surface.low, surface.high):
            layers[surface.properties["level"], list(COLOURS).index(kind)].append(surface)
    for (level, _), layer in sorted(layers.items()):
        kind = layer[0].properties["kind"]
        patches = PathCollection(
            [outline_of(surface) for surface in layer],
            facecolors=[colour_of(surface.properties) for surface in layer],
            edgecolors=EDGE_COLOURS.get(kind, "#00000060"),
            linewidths=MARK_WIDTHS.get(kind, 0.4 if close and kind != "turn" else 0),
            alpha=0.3 if level < 0 else 0.7 if kind == "crossing" else 0.9,
        )
        axes.add_collection(patches)
        for surface in layer if close else []:
            if kind == "lane":
                draw_lane_arrow(axes, surface)
            if labels and kind in ("junction", "lane", "crossing"):
                text = f"{kind[0]}{surface.properties['index']}"
                x, y = surface.centre
                axes.text(x, y, text, fontsize=7, ha="center", clip_on=True, zorder=600)


def rows_in_view(path: Path, view: View, first_s: float, last_s: float) -> Iterator[dict[str, str]]:
    x, y = view.centre
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            if float(row["time_s"]) > last_s:
                return
            near = max(abs(float(row["x_m"]) - x), abs(float(row["y_m"]) - y)) < view.radius_m + 30
            if near and float(row["time_s"]) >= first_s:
                yield row


def place_of(row: dict[str, str]) -> Points:
    return np.array([float(row["x_m"]), float(row["y_m"])])


def body_of(row: dict[str, str]) -> Points:
    heading = math.radians(float(row["heading_deg"]))
    ahead = np.array([math.sin(heading), math.cos(heading)]) * float(row["length_m"]) / 2
    left = np.array([-math.cos(heading), math.sin(heading)]) * float(row["width_m"]) / 2
    corners = [(-1, 1), (0.7, 1), (1, 0), (0.7, -1), (-1, -1)]
    return np.array([place_of(row) + ahead * along + left * across for along, across in corners])


def line_of(rows: list[dict[str, str]]) -> Points:
    """A track's places, with a break wherever it left the view and came back."""
    places = np.array([place_of(row) for row in rows])
    steps_s = np.diff([float(row["time_s"]) for row in rows])
    breaks = np.flatnonzero(steps_s > 1.5 * steps_s.min(initial=math.inf)) + 1
    return np.insert(places, breaks, np.nan, axis=0)


def draw_trajectories(axes: Axes, path: Path, view: View, time_s: float | None, trail_s: float) -> None:
    """Draws whole tracks or, given a time, the bodies at that time with a trail behind each."""
    first_s, last_s = (-math.inf, math.inf) if time_s is None else (time_s - trail_s, time_s)
    tracks = defaultdict(list)
    for row in rows_in_view(path, view, first_s, last_s):
        tracks[row["id"]].append(row)
    lines = [line_of(rows) for rows in tracks.values()]
    colours = ["#008040" if rows[0]["kind"] == "person" else "#e02020" for rows in tracks.values()]
    axes.add_collection(LineCollection(lines, colors=colours, linewidths=0.6, alpha=0.6, zorder=700))
    if time_s is None or not tracks:
        return
    latest = max((rows[-1]["time_s"] for rows in tracks.values()), key=float)
    now = [rows[-1] for rows in tracks.values() if rows[-1]["time_s"] == latest]
    faces = ["#e02020" if float(row["speed_m_s"]) < 0.2 else "#20c0ff" for row in now]
    bodies = [body_of(row) for row in now]
    axes.add_collection(
        PolyCollection(bodies, facecolors=faces, edgecolors="black", linewidths=0.4, zorder=800)
    )


def choose_views(options: argparse.Namespace, surfaces: list[Surface], projection: pyproj.Proj) -> list[View]:
    if options.at:
        return [View(np.array(projection(*options.at)), options.radius)]
    if options.xy:
        return [View(np.array(options.xy), options.radius)]
    junctions = [surface for surface in surfaces if surface.properties["kind"] == "junction"]
    if options.junction:
        chosen = [junction for junction in junctions if junction.properties["index"] in options.junction]
    elif options.busiest:
        chosen = sorted(junctions, key=lambda junction: -junction.properties["turns"])[: options.busiest]
    else:
        low = np.min([surface.low for surface in surfaces], axis=0)
        high = np.max([surface.high for surface in surfaces], axis=0)
        return [View((low + high) / 2, float(np.max(high - low)) * 0.51)]
    if not chosen:
        sys.exit(f"{options.geojson}: has no such junction")
    return [View(one.centre, options.radius, f"junction {one.properties['index']}") for one in chosen]


def pair(text: str) -> tuple[float, float]:
    first, second = text.split(",")
    return float(first), float(second)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("geojson", type=Path)
    parser.add_argument("-o", "--out", type=Path, help="default: the GeoJSON's name with .png")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--at", type=pair, metavar="LON,LAT")
    where.add_argument("--xy", type=pair, metavar="X,Y", help="metres, as in trajectories.csv")
    where.add_argument("--junction", type=int, nargs="+", metavar="INDEX", help="a panel for each")
    where.add_argument("--busiest", type=int, metavar="N", help="a panel for the N junctions with most turns")
    parser.add_argument("--radius", type=float, default=50, metavar="METRES")
    parser.add_argument("--labels", action="store_true", help="number junctions, lanes and crossings")
    parser.add_argument("--trajectories", type=Path, metavar="CSV")
    parser.add_argument("--time", type=float, nargs="+", metavar="SECONDS", help="a panel for each time_s")
    parser.add_argument("--trail", type=float, default=5, metavar="SECONDS")
    # argparse would take "-0.1,51.5" for a flag, unless it starts with a space.
    return parser.parse_args([re.sub(r"^(?=-[\d.]+,)", " ", word) for word in sys.argv[1:]])


def main() -> None:
    options = parse_options()
    surfaces, projection = read_surfaces(options.geojson)
    views = choose_views(options, surfaces, projection)
    panels = [(view, time_s) for view in views for time_s in options.time or [None]]
    columns = math.ceil(math.sqrt(len(panels)))
    rows = math.ceil(len(panels) / columns)
    figure = Figure(figsize=(14, 14 * rows / columns), layout="tight")
    for number, (view, time_s) in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, number, facecolor="#f4f2ec", aspect="equal")
        draw_surfaces(axes, surfaces, view, options.labels)
        if options.trajectories:
            draw_trajectories(axes, options.trajectories, view, time_s, options.trail)
        (x, y), radius = view.centre, view.radius_m
        axes.set(xlim=(x - radius, x + radius), ylim=(y - radius, y + radius))
        axes.set_title(view.title + ("" if time_s is None else f" at {time_s:g} s"), fontsize=9)
        axes.tick_params(labelsize=7)
    figure.savefig(options.out or options.geojson.with_suffix(".png"), dpi=110)


if __name__ == "__main__":
    main()
