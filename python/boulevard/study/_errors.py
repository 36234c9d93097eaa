"""What a sweep raises, beside `InputError`."""

import pandas as pd


class ClusterError(RuntimeError):
    """The scheduler cannot be reached, or a worker is not fit to take runs."""

    __module__ = "boulevard.study"


class SweepError(RuntimeError):
    """Some runs failed, and all the others have finished.

    Attributes:
        table: The finished runs, as `sweep` would have returned them.
        failures: A row for each failed run: its scenario, parameters and seed, and the `error`.
    """

    __module__ = "boulevard.study"

    def __init__(self, message: str, table: pd.DataFrame, failures: pd.DataFrame) -> None:
        super().__init__(message)
        self.table = table
        self.failures = failures

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.table, self.failures)
