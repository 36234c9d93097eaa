"""The folder in which finished runs are kept. docs/sweeps.md gives its format."""

import json
import os
import uuid
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from boulevard import InputError, InputWarning

from ._cells import from_json, to_json
from ._records import Job, Result, Row

FORMAT = 1
_KIND = "boulevard.study"
_DAMAGE = (ValueError, KeyError, TypeError, AttributeError)


class Store:
    """Every file is written whole or not at all, so sweeps may share a store and be killed at any time."""

    def __init__(self, folder: str | os.PathLike[str], *, create: bool) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self._marker = self.folder / "store.json"
        try:
            if create and self._is_unused():
                self.folder.mkdir(parents=True, exist_ok=True)
                _write(self._marker, {"kind": _KIND, "format": FORMAT})
            self._check_marker()
            if create:
                (self.folder / "runs").mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder}: cannot be used as a store: {error.strerror}") from None

    def save_rows(self, rows: Iterable[Row]) -> None:
        _write(self.folder / "sweep.json", {"rows": [_row_to_json(row) for row in rows]})

    def latest_rows(self) -> list[Row]:
        path = self.folder / "sweep.json"
        try:
            return [_row_from_json(row) for row in json.loads(path.read_bytes())["rows"]]
        except FileNotFoundError:
            return []
        except _DAMAGE:
            raise InputError(f"{path}: is damaged; run the sweep again, or read with history=True") from None

    def save(self, row: Row, job: Job, result: Result) -> None:
        record = _row_to_json(row) | {
            "finished": datetime.now(UTC).isoformat(timespec="microseconds"),
            "toml": job.toml,
            "files": job.files,
            "summary": result.summary,
            "figures": {name: to_json(figure) for name, figure in result.figures.items()},
            "warnings": result.warnings,
        }
        _write(self.folder / "runs" / f"{row.key}.json", record)

    def results(self, rows: Iterable[Row]) -> dict[str, Result]:
        """Those of these runs that have finished, by key."""
        records = map(self._load, dict.fromkeys(row.key for row in rows))
        return {row.key: result for _, row, result in filter(None, records)}

    def history(self) -> list[tuple[datetime, Row, Result]]:
        """Every run and when it finished, the oldest first."""
        records = (self._load(path.stem) for path in sorted(self.folder.glob("runs/[!.]*.json")))
        return sorted(filter(None, records), key=lambda record: record[0])

    def _load(self, key: str) -> tuple[datetime, Row, Result] | None:
        path = self.folder / "runs" / f"{key}.json"
        try:
            record = json.loads(path.read_bytes())
            if record["key"] != key or not {"state_hash", "version"} <= record["summary"].keys():
                raise ValueError
            figures = {name: from_json(figure) for name, figure in record["figures"].items()}
            result = Result(record["summary"], figures, list(record["warnings"]))
            return datetime.fromisoformat(record["finished"]), _row_from_json(record), result
        except FileNotFoundError:
            return None
        except _DAMAGE:
            warnings.warn(f"{path}: is damaged, so its run counts as unfinished", InputWarning, stacklevel=2)
            return None

    def _is_unused(self) -> bool:
        """Hidden files are a file manager's, or what is left of a marker that was being written."""
        return not self.folder.exists() or all(
            path.name.startswith(".") and path.is_file() for path in self.folder.iterdir()
        )

    def _check_marker(self) -> None:
        if not self.folder.exists():
            raise InputError(f"{self.folder}: there is no such store")
        try:
            marker = json.loads(self._marker.read_bytes())
            ours, newer = marker["kind"] == _KIND, marker["format"] > FORMAT
        except (FileNotFoundError, *_DAMAGE):
            ours = newer = False
        if not ours:
            raise InputError(
                f"{self.folder}: is not a sweep's store; a new store needs a new or empty folder"
            )
        if newer:
            raise InputError(
                f"{self.folder}: the store has format {marker['format']}, and this Boulevard reads up to "
                f"{FORMAT}; upgrade Boulevard"
            )


def _row_to_json(row: Row) -> dict[str, Any]:
    parameters = {name: to_json(value) for name, value in row.parameters.items()}
    return {"key": row.key, "scenario": row.scenario, "parameters": parameters, "seed": row.seed}


def _row_from_json(row: dict[str, Any]) -> Row:
    parameters = {name: from_json(value) for name, value in row["parameters"].items()}
    return Row(row["key"], row["scenario"], parameters, row["seed"])


def _write(path: Path, content: object) -> None:
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("w", encoding="ascii") as file:
            file.write(json.dumps(content, indent=1, allow_nan=False) + "\n")
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
