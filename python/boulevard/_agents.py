"""Those who are on the street, as arrays."""

from typing import TYPE_CHECKING, Any

import numpy as np

from boulevard._readings import Readings, require_geopandas
from boulevard._values import Floats, Integers, Texts

if TYPE_CHECKING:
    import geopandas
    import pandas

_KINDS = np.array(["person", "car", "van", "lorry", "bus", "tram", "train"])


class Agents:
    """The vehicles or the people on the street, a row each.

    Each attribute reads the simulation as it is now, into a new array that is yours to keep or change. Rows
    agree between attributes until the next step. A tram or train is given by its first section.
    """

    def __init__(self, readings: Readings, *, people: bool) -> None:
        self._readings = readings
        self._people = people

    def __len__(self) -> int:
        return len(self.positions)

    def __repr__(self) -> str:
        return f"<{len(self)} {'people' if self._people else 'vehicles'}>"

    def _bodies(self) -> dict[str, Any]:
        name = "people" if self._people else "vehicles"
        return self._readings.of_moment(name, lambda: self._readings.handle.bodies(self._people))

    @property
    def ids(self) -> Integers:
        """Each one's lasting id: the `agent` of trajectories.csv."""
        return np.asarray(self._readings.handle.ids(self._people)["ids"])

    @property
    def names(self) -> Texts:
        """The name of each one's present stay on the street, which for a trip from a file is its id."""
        return np.array(self._readings.handle.names(self._people)["names"], dtype=np.str_)

    @property
    def positions(self) -> Floats:
        """n × 2: the centres, in metres east and north in `Simulation.projection`."""
        return np.reshape(self._readings.handle.places(self._people)["positions"], (-1, 2))

    @property
    def lon_lat(self) -> Floats:
        """n × 2: the centres in degrees."""
        return self._readings.convert(self.positions, to_degrees=True)

    @property
    def speeds(self) -> Floats:
        """In metres a second."""
        return np.asarray(self._readings.handle.speeds(self._people)["speeds"])

    @property
    def headings(self) -> Floats:
        """In degrees clockwise from north."""
        east, north = np.reshape(self._bodies()["directions"], (-1, 2)).T
        return np.asarray(np.degrees(np.arctan2(east, north)) % 360)

    @property
    def sizes(self) -> Floats:
        """n × 2: length and width, in metres."""
        return np.array(self._bodies()["sizes"]).reshape(-1, 2)

    @property
    def levels(self) -> Integers:
        """0 on the ground, more on bridges and less in tunnels."""
        return np.array(self._bodies()["levels"])

    @property
    def elevations(self) -> Floats:
        """In metres, eased from the levels."""
        return np.array(self._bodies()["elevations"])

    @property
    def kinds(self) -> Texts:
        """One of person, car, van, lorry, bus, tram and train."""
        return np.asarray(_KINDS[self._bodies()["kinds"]])

    def to_pandas(self) -> "pandas.DataFrame":
        """Give a table with the columns of trajectories.csv."""
        import pandas

        with self._readings.alone():
            positions, sizes = self.positions, self.sizes
            lon_lat = self._readings.convert(positions, to_degrees=True)
            return pandas.DataFrame(
                {
                    "time_s": np.full(len(positions), self._readings.handle.time_s()),
                    "id": self.names,
                    "agent": self.ids,
                    "kind": self.kinds,
                    "x_m": positions[:, 0],
                    "y_m": positions[:, 1],
                    "z_m": self.elevations,
                    "level": self.levels,
                    "heading_deg": self.headings,
                    "speed_m_s": self.speeds,
                    "length_m": sizes[:, 0],
                    "width_m": sizes[:, 1],
                    "lon": lon_lat[:, 0],
                    "lat": lon_lat[:, 1],
                }
            )

    def to_geopandas(self) -> "geopandas.GeoDataFrame":
        """Give the same table with a point for each, in degrees."""
        require_geopandas()
        import geopandas as geo

        table = self.to_pandas()
        return geo.GeoDataFrame(
            table, geometry=geo.points_from_xy(table["lon"], table["lat"]), crs="EPSG:4326"
        )
