"""What passes between the parts of a sweep."""

from dataclasses import dataclass
from typing import Any

from ._cells import Cell

# The columns that every table has, and that no parameter or figure may take.
FIXED_COLUMNS = ("scenario", "seed", "state_hash")


@dataclass(frozen=True)
class Row:
    """A place in the table. Rows that mean the same run share a key."""

    key: str
    scenario: str
    parameters: dict[str, Cell]
    seed: int

    def __str__(self) -> str:
        values = (f"{name}={value!r}" for name, value in self.parameters.items())
        return ", ".join([repr(self.scenario), *values, f"seed {self.seed}"])


@dataclass(frozen=True)
class Job:
    """All that a worker needs for a run, but for the contents of the input files."""

    key: str
    toml: str
    files: dict[str, str]  # The SHA-256 of each file, by its path from the scenario.
    detail: bool
    callbacks: str  # The SHA-256 of their pickle, which travels as a file does.
    parameters: tuple[str, ...]  # Their names, which the user's figures must not take.
    hardware: dict[str, Any]  # `threads` and `device`, on which no result depends.

    @property
    def digests(self) -> list[str]:
        return [*self.files.values(), self.callbacks]


@dataclass(frozen=True)
class Result:
    summary: dict[str, Any]
    figures: dict[str, Cell]
    warnings: list[str]


@dataclass(frozen=True)
class Failure:
    error: str
    traceback: str = ""


@dataclass(frozen=True)
class Lacking:
    """A worker's answer to a job for which it does not have the files yet."""

    worker: str
