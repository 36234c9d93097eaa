"""The two calls of `boulevard.study`."""

import os
import warnings
from collections.abc import Iterable, Mapping
from contextlib import closing
from typing import TYPE_CHECKING

import pandas as pd

from boulevard import InputError, InputWarning
from boulevard._scenario import check_flags

from ._callbacks import Control, Measure, pack_callbacks
from ._cells import plain
from ._grid import Parameters, Scenarios, Seeds, check_seeds, list_points, name_scenarios
from ._plan import Common, Plan, make_plan
from ._serial import run_serially
from ._store import Store
from ._table import make_table
from ._tally import Tally
from ._warnings import collect_warnings

if TYPE_CHECKING:
    from distributed import Client


def sweep(
    scenarios: Scenarios = None,
    parameters: Parameters = None,
    *,
    seeds: Seeds = 1,
    control: Control | None = None,
    measure: Measure | None = None,
    store: str | os.PathLike[str] | None = None,
    scheduler: "Client | str | None" = None,
    workers: int | None = None,
    progress: bool = True,
    edits: Iterable[Mapping[str, object]] = (),
    settings: Mapping[str, object] | None = None,
    detail: bool = False,
    **flags: object,
) -> pd.DataFrame:
    """Runs every scenario with every choice of parameters and every seed, and returns a row for each run.

        table = sweep("city.toml", {"demand.scale": [0.8, 1.0, 1.2]}, seeds=10, store="runs")

    Args:
        scenarios: An input as for `Simulation`, a list of them, or a dict of them by name.
        parameters: A list of values for each flag, scenario key or "edits"; or a dict of values by label.
            Every combination is run. A list of dicts gives the combinations one by one instead.
        seeds: How many, counting up from the scenario's own; or a list of them.
        control: Gets each simulation before its first tick, and may step it, change it and return figures.
            Whatever time it leaves is then run.
        measure: Gets each simulation at its end, and returns a dict of figures, which become columns.
        store: A folder that keeps each finished run. Runs that it already holds are not run again.
        scheduler: The address of a Dask scheduler, a `Client`, or "serial" to run here without Dask.
            By default, a cluster is started in this process.
        workers: How many runs go at once on that local cluster. By default, one for each core.
        progress: Whether to show a bar on standard error.
        edits, settings, detail, flags: As for `Simulation`, and the same in every run. `threads` is 1
            unless it is given.

    Raises:
        InputError: An argument, a scenario or the store is wrong.
        SweepError: Some runs failed. It holds the table of all the others.
        ClusterError: The scheduler cannot be reached, or a worker lacks this version of Boulevard.
    """
    workers = _checked_workers(scheduler, plain(workers))
    check_flags(flags)
    options = {name: value for name, value in {**(settings or {}), **flags}.items() if value is not None}
    common = Common(
        options,
        [edits] if isinstance(edits, Mapping) else list(edits),
        bool(detail),
        pack_callbacks(control, measure),
    )
    with collect_warnings() as warned:
        plan = make_plan(name_scenarios(scenarios), list_points(parameters), check_seeds(seeds), common)
    _warn_once(warned)

    kept = None if store is None else Store(store, create=True)
    if kept:
        kept.save_rows(plan.rows)
    with closing(Tally(plan, kept, progress)) as tally:
        _run_unfinished(plan, tally, scheduler, workers)
    _warn_once(message for message in tally.warnings() if message not in warned)
    if tally.failures:
        raise tally.error()
    return make_table(plan.rows, tally.results)


def read(store: str | os.PathLike[str], *, history: bool = False) -> pd.DataFrame:
    """The table of the latest sweep in a store, as far as it has got. Nothing is run or written.

    Args:
        store: The folder that was given to `sweep`.
        history: Gives every run that the store has kept instead, the oldest first, with the time when it
            `finished` and Boulevard's `version`.

    Raises:
        InputError: The folder is not a store, or is one of a newer format.
    """
    kept = Store(store, create=False)
    if not history:
        rows = kept.latest_rows()
        return make_table(rows, kept.results(rows))
    records = kept.history()
    table = make_table([row for _, row, _ in records], {row.key: result for _, row, result in records})
    extra = {
        "finished": pd.Series([time for time, _, _ in records], dtype="datetime64[us, UTC]"),
        "version": pd.Series([result.summary["version"] for _, _, result in records], dtype="string"),
    }
    return table.rename(columns={name: f"{name}.figure" for name in extra}).assign(**extra)


def _checked_workers(scheduler: object, workers: object) -> int | None:
    if scheduler is not None and scheduler != "serial":
        from distributed import Client

        # A bare word, such as "threads", would be taken for a host and waited for.
        if not (":" in scheduler if isinstance(scheduler, str) else isinstance(scheduler, Client)):
            raise InputError(
                f'scheduler: {scheduler!r} is not "serial", a Client, or an address such as "tcp://host:8786"'
            )
    if workers is None:
        return None
    if scheduler is not None:
        raise InputError("workers sizes the local cluster, so it cannot go with a scheduler")
    if type(workers) is not int or workers < 1:
        raise InputError(f"workers: {workers!r} is not a whole number of 1 or more")
    return workers


def _run_unfinished(plan: Plan, tally: Tally, scheduler: "Client | str | None", workers: int | None) -> None:
    jobs = [job for key, job in plan.jobs.items() if key not in tally.results]
    if not jobs:
        return
    if scheduler == "serial":
        run_serially(jobs, plan.sources, tally.done)
        return
    # Dask takes a second to import, which reading a store and a serial sweep are spared.
    from ._cluster import connect, has_workers, runs_at_once
    from ._dispatch import Dispatcher

    with connect(scheduler, min(len(jobs), workers or runs_at_once(jobs[0].hardware["threads"]))) as client:
        if not has_workers(client):
            tally.note("waiting for workers")
        Dispatcher(client, plan.sources, tally.done).run(jobs)


def _warn_once(messages: Iterable[str]) -> None:
    for message in dict.fromkeys(messages):
        warnings.warn(message, InputWarning, stacklevel=3)
