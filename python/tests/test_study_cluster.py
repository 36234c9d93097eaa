"""Sweeps on Dask: the local cluster, and a real scheduler and workers on loopback."""

# Dask's client is only partly annotated.
# mypy: allow-untyped-calls

import hashlib
import importlib
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import dask
import pandas as pd
import psutil  # type: ignore[import-untyped]
import pytest
from distributed import Client, default_client

import boulevard
from boulevard import Simulation, study
from boulevard.study import _inputs

TOWN = "town:0.4"
QUICK: dict[str, Any] = {"duration": 20, "progress": False}
PATIENCE_S = 120  # Only a test that would otherwise hang waits so long.
MAP = Path(__file__).parents[2] / "tests" / "maps" / "crossing-mid-block.osm"
TRIPS = "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n1,08:00:01,car,10.4970,47.25,10.5140,47.25\n"
FEED = {
    "stops.txt": "stop_id,stop_name,stop_lon,stop_lat\na,A,10.4990,47.25\nb,B,10.5120,47.25\n",
    "routes.txt": "route_id,route_short_name,route_type\nr,1,3\n",
    "trips.txt": "route_id,service_id,trip_id\nr,s,t\n",
    "stop_times.txt": "trip_id,arrival_time,departure_time,stop_id,stop_sequence\n"
    "t,08:00:05,08:00:05,a,1\nt,08:03:00,08:03:00,b,2\n",
    "calendar_dates.txt": "service_id,date,exception_type\ns,20240304,1\n",
}


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.02)


class Cluster:
    """`dask scheduler` and `dask worker` processes in empty folders. The scheduler has no Boulevard."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: list[subprocess.Popen[bytes]] = []

    def start_scheduler(self) -> None:
        contact = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port=0", f"--scheduler-file={contact}", boulevard=False)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address: str = json.loads(contact.read_text())["address"]

    def start_worker(self, *, boulevard: bool = True) -> subprocess.Popen[bytes]:
        flags = "--nthreads=1", "--no-nanny", "--local-directory=."
        return self._start("worker", self.address, *flags, boulevard=boulevard)

    def wait_for_workers(self, count: int) -> None:
        with Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == count)

    def _start(self, *arguments: str, boulevard: bool) -> subprocess.Popen[bytes]:
        home = self.folder / f"{arguments[0]}{len(self.processes)}"
        home.mkdir()
        flags = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        if not boulevard:
            flags.append("--preload=import sys\nsys.modules['boulevard'] = None")
        with (home / "log").open("w") as log:
            command = [sys.executable, "-m", "dask", *arguments, *flags]
            self.processes.append(subprocess.Popen(command, cwd=home, stdout=log, stderr=log))
        return self.processes[-1]

    def close(self) -> None:
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture
def cluster(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Cluster]:
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.start_scheduler()
        yield cluster
    finally:
        cluster.close()


@pytest.fixture
def city(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> str:
    """A scenario with a map, trips and a timetable's folder, named from the client's working directory."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(MAP, "city.osm")
    Path("trips.csv").write_text(TRIPS)
    Path("feed").mkdir()
    for name, content in FEED.items():
        Path("feed", name).write_text(content)
    Path("city.toml").write_text(
        'map = "city.osm"\ngtfs = "feed"\ndate = "2024-03-04"\n[demand]\ntrips = "trips.csv"\n'
    )
    return "city.toml"


@pytest.fixture
def sent(monkeypatch: pytest.MonkeyPatch) -> list[str]:
    """The digest of each file as it leaves the client. The map goes in several pieces."""
    digests = []
    pieces = _inputs.Sources.pieces

    def noted(sources: _inputs.Sources, digest: str) -> Iterator[_inputs.Piece]:
        digests.append(digest)
        return pieces(sources, digest)

    monkeypatch.setattr(_inputs.Sources, "pieces", noted)
    monkeypatch.setattr(_inputs, "PIECE_BYTES", 400)
    return digests


def test_killing_one_of_two_workers_in_mid_run_gives_the_serial_table(
    cluster: Cluster, city: str, tmp_path: Path
) -> None:
    workers = [cluster.start_worker(), cluster.start_worker()]
    cluster.wait_for_workers(2)
    killed = tmp_path / "killed"

    def control(sim: Simulation) -> None:
        sim.run(10)
        if sim.summary()["seed"] == 2 and not killed.exists():
            try:
                killed.mkdir()
            except FileExistsError:
                return
            os.kill(os.getpid(), signal.SIGKILL)

    def measure(sim: Simulation) -> dict[str, object]:
        return {"top_speed": sim.vehicles.speeds.max()}

    grid = {"wander": [(5, 5), (20, 0)]}
    common: dict[str, Any] = {"seeds": 4, "measure": measure, **QUICK}
    table = study.sweep(city, grid, control=control, scheduler=cluster.address, store="store", **common)

    assert {worker.poll() for worker in workers} == {None, -signal.SIGKILL}
    assert len(table) == table["state_hash"].nunique() == 8
    assert set(table["transit.runs"]) == set(table["trips.total"]) == {1}
    pd.testing.assert_frame_equal(
        table, study.sweep(city, grid, scheduler="serial", **common), check_exact=True
    )
    pd.testing.assert_frame_equal(table, study.read("store"), check_exact=True)


def test_files_and_code_go_to_each_worker_once_and_outlive_it(
    cluster: Cluster, city: str, sent: list[str], tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    Path("only_here.py").write_text("import os\ndef measure(sim):\n    return {'pid': os.getpid()}\n")
    monkeypatch.syspath_prepend(tmp_path)
    measure = importlib.import_module("only_here").measure
    first = cluster.start_worker()

    with Client(cluster.address, set_as_default=False) as client:
        study.sweep(city, seeds=3, scheduler=client, measure=measure, **QUICK)
        assert len(sent) == len(set(sent)) == 3 + len(FEED)  # The map, the trips and the callbacks.
        paths = [MAP, Path("trips.csv"), *Path("feed").iterdir()]
        inputs = {hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}
        assert inputs < set(sent)

        # The only holder of the files dies in the next sweep, and then another worker joins.
        def control(sim: Simulation, doomed: int = first.pid) -> None:
            if os.getpid() == doomed and sim.summary()["seed"] == 2:
                os.kill(doomed, signal.SIGKILL)

        relief = threading.Thread(target=lambda: (first.wait(), cluster.start_worker()))
        relief.start()
        try:
            table = study.sweep(city, seeds=3, scheduler=client, control=control, measure=measure, **QUICK)
        finally:
            first.kill()
            relief.join()

        assert table["pid"][1] == cluster.processes[-1].pid != first.pid
        assert max(Counter(sent).values()) == 2
        assert all(sent.count(digest) == 2 for digest in inputs)
        assert client.status == "running"


def test_an_unfit_worker_or_a_lost_scheduler_is_named(cluster: Cluster) -> None:
    def sweep(**more: Any) -> None:
        study.sweep(TOWN, wander=(1, 0), scheduler=cluster.address, **QUICK, **more)

    def install(version: str) -> None:
        if sys.modules["boulevard"] is None:
            del sys.modules["boulevard"]
        vars(importlib.import_module("boulevard"))["__version__"] = version

    cluster.start_worker(boulevard=False)  # It joins once the sweep has begun.
    with pytest.raises(study.ClusterError, match=r"worker tcp://127\.0\.0\.1:\d+ cannot import Boulevard"):
        sweep()

    with Client(cluster.address, set_as_default=False) as client:
        client.run(install, "0.0.1")
        with pytest.raises(
            study.ClusterError, match=f"has Boulevard 0.0.1; install .* {boulevard.__version__}"
        ):
            sweep()
        client.run(install, boulevard.__version__)

    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}):
        with pytest.raises(study.ClusterError, match="scheduler was lost"):
            sweep(control=lambda sim, pid=cluster.scheduler.pid: os.kill(pid, signal.SIGKILL))
        with pytest.raises(study.ClusterError, match="no Dask scheduler answers"):
            sweep()


def test_the_local_cluster_gives_the_serial_table(city: str) -> None:
    pd.testing.assert_frame_equal(
        study.sweep([city, TOWN], wander=(9, 9), seeds=3, workers=2, **QUICK),
        study.sweep([city, TOWN], wander=(9, 9), seeds=3, scheduler="serial", **QUICK),
        check_exact=True,
    )


def test_the_local_cluster_keeps_to_loopback_and_leaves_nothing() -> None:
    def listening() -> tuple[str, ...]:
        return tuple(each.laddr.ip for each in psutil.Process().net_connections() if each.status == "LISTEN")

    def measure(sim: Simulation) -> dict[str, object]:
        return {"hosts": listening(), "threads": sim.summary()["timing"]["threads"]}

    before = listening()
    table = study.sweep(TOWN, wander=(1, 0), measure=measure, **QUICK)

    assert set(table["hosts"][0]) <= {"127.0.0.1", *before}
    assert table["threads"][0] == 1
    assert listening() == before
    with pytest.raises(ValueError, match="No clients"):
        default_client()


SCRIPT = """
import asyncio, signal
from boulevard import study

signal.signal(signal.SIGINT, signal.default_int_handler)

async def cell():  # A notebook has an event loop running.
    study.sweep("town:0.4", {"duration": [20, "300d"]}, wander=(200, 0), workers=2, store="store")

asyncio.new_event_loop().run_until_complete(cell())
"""


def test_ctrl_c_stops_a_script_that_has_no_main_guard(tmp_path: Path) -> None:
    (tmp_path / "script.py").write_text(SCRIPT)
    with subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, stderr=subprocess.PIPE) as script:
        try:
            wait_until(lambda: list(tmp_path.glob("store/runs/*.json")) or script.poll() is not None)
            script.send_signal(signal.SIGINT)
            _, err = script.communicate(timeout=PATIENCE_S)
        finally:
            script.kill()

    assert b"\nKeyboardInterrupt\n" in err  # On a busy machine Dask may log a line of its own after it.
    assert err.count(b"Traceback") == 1
    assert list(study.read(tmp_path / "store")["duration"]) == [20]
