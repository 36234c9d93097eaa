"""A folder of results as tables."""

import io
import json
import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boulevard._core import InputError
from boulevard._readings import require_geopandas
from boulevard._values import StrPath

if TYPE_CHECKING:
    import geopandas
    import pandas

_NEWEST_FORMAT = 1
_SUMMARY = "summary.json"
# Ids such as 007 and names such as NA stay as they were written.
_TEXT_COLUMNS = re.compile(r"id|.*_id|name|.*_name|line|stop|run|destination|reason|purpose|(.*_)?segment")
# The apostrophe that keeps a spreadsheet from taking text for a formula.
_GUARD = r"""(^|[;\t\r\n])'(?=[ \t\r\n"']*[=+@-])"""


class Results:
    """The files that `run --out` or `Simulation.write` left in a folder. Each is read when first used.

    docs/files.md describes the columns.
    """

    summary: dict[str, Any]

    def __init__(self, folder: StrPath) -> None:
        self._folder = Path(folder).expanduser().absolute()
        self._held: dict[str, bytes] | None = None  # Instead of a folder.
        path = self._folder / _SUMMARY
        self._summary_bytes = self._read(_SUMMARY)
        try:
            self.summary = json.loads(self._summary_bytes.decode("utf-8", "replace"))
            is_newer = self.summary["format"] > _NEWEST_FORMAT
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path}: is not the summary of a run ({error})") from None
        if is_newer:
            raise InputError(f"{path}: format {self.summary['format']} needs a newer Boulevard")

    def _take_in_files(self) -> None:
        self._held = {path.name: path.read_bytes() for path in self._folder.iterdir()}

    def _read(self, name: str, advice: str = "name a folder that run --out has written") -> bytes:
        if self._held is not None:
            if name not in self._held:
                raise InputError(f"{name}: there is no such file; {advice}")
            return self._held[name]
        path = self._folder / name
        if not path.is_file():
            raise InputError(f"{path}: there is no such file; {advice}")
        content = path.read_bytes()
        if name != _SUMMARY and self._read(_SUMMARY) != self._summary_bytes:
            raise InputError(f"{self._folder}: has been written again since it was opened; open it again")
        return content

    def _table(self, content: bytes) -> "pandas.DataFrame":
        import pandas

        header = pandas.read_csv(io.BytesIO(content), nrows=0, encoding_errors="replace").columns
        texts = [name for name in header if _TEXT_COLUMNS.fullmatch(name)]
        table = pandas.read_csv(
            io.BytesIO(content),
            dtype=dict.fromkeys(texts, str),
            keep_default_na=False,
            na_values=[""],
            encoding_errors="replace",
        )
        for name in texts:
            table[name] = table[name].str.replace(re.compile(_GUARD), r"\1", regex=True)
        return table

    def _shapes(self, name: str) -> "geopandas.GeoDataFrame":
        require_geopandas()
        import geopandas as geo

        features = json.loads(self._read(name).decode("utf-8", "replace"))["features"]
        if not features:
            return geo.GeoDataFrame(geometry=[], crs="EPSG:4326")
        return geo.GeoDataFrame.from_features(features, crs="EPSG:4326")

    @cached_property
    def trips(self) -> "pandas.DataFrame":
        return self._table(self._read("trips.csv"))

    @cached_property
    def segments(self) -> "pandas.DataFrame":
        return self._table(self._read("segments.csv"))

    @cached_property
    def turns(self) -> "pandas.DataFrame":
        return self._table(self._read("turns.csv"))

    @cached_property
    def lines(self) -> "pandas.DataFrame":
        return self._table(self._read("lines.csv"))

    @cached_property
    def stops(self) -> "pandas.DataFrame":
        return self._table(self._read("stops.csv"))

    @cached_property
    def halts(self) -> "pandas.DataFrame":
        return self._table(self._read("halts.csv"))

    @cached_property
    def collisions(self) -> "pandas.DataFrame":
        return self._table(self._read("collisions.csv"))

    @cached_property
    def incidents(self) -> "pandas.DataFrame":
        return self._table(self._read("incidents.csv"))

    @cached_property
    def near_misses(self) -> "pandas.DataFrame":
        return self._table(self._read("near_misses.csv", "give the simulation detail=True"))

    @cached_property
    def trajectories(self) -> "pandas.DataFrame":
        return self._table(
            self._read("trajectories.csv", "run with out and trajectories, and open that folder")
        )

    @cached_property
    def streets(self) -> "geopandas.GeoDataFrame":
        return self._shapes("streets.geojson")

    @cached_property
    def walkways(self) -> "geopandas.GeoDataFrame":
        return self._shapes("walkways.geojson")
