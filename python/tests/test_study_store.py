"""What a store keeps, when it is trusted, and what it refuses."""

import functools
import importlib
import json
import math
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

import boulevard
from boulevard import InputError, InputWarning, Simulation, study

TOWN = "town:0.4"
QUICK: dict[str, Any] = {"duration": 20, "scheduler": "serial", "progress": False}
TRIPS = "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n1,08:00:01,car,-0.001,0,0.001,0.001\n"
FORMAT_1 = Path(__file__).parent / "stored/format-1/sweep"

Sweep = Callable[..., pd.DataFrame]


@pytest.fixture
def store(tmp_path: Path) -> Path:
    return tmp_path / "store"


@pytest.fixture
def sweep(store: Path) -> Sweep:
    return functools.partial(study.sweep, TOWN, wander=(10, 0), store=store, **QUICK)


def records(store: Path) -> dict[str, bytes]:
    """A record holds the time when it was made, so a run that is repeated shows."""
    return {path.name: path.read_bytes() for path in store.glob("runs/*.json")}


def test_a_grown_sweep_runs_only_what_is_new(sweep: Sweep, store: Path) -> None:
    sweep({"traffic.signals": ["fixed"]}, seeds=2)
    before = records(store)
    grown = sweep({"traffic.signals": ["actuated", "fixed"]}, seeds=3, threads=2)

    assert len(records(store)) == 6
    assert before.items() < records(store).items()
    pd.testing.assert_frame_equal(
        grown, sweep({"traffic.signals": ["actuated", "fixed"]}, seeds=3, store=None)
    )
    pd.testing.assert_frame_equal(grown, study.read(store))


def test_ctrl_c_keeps_the_finished_runs(sweep: Sweep, store: Path, tmp_path: Path) -> None:
    pressed = tmp_path / "pressed"

    def control(sim: Simulation) -> None:
        if sim.summary()["seed"] == 3 and not pressed.exists():
            pressed.touch()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(seeds=4, control=control)
    assert list(study.read(store)["seed"]) == [1, 2]
    before = records(store)

    pd.testing.assert_frame_equal(sweep(seeds=4, control=control), sweep(seeds=4, store=None))
    assert before.items() < records(store).items()


def test_a_failed_run_is_tried_again(sweep: Sweep, tmp_path: Path) -> None:
    needed = tmp_path / "needed"

    def measure(sim: Simulation) -> dict[str, object]:
        return {"text": needed.read_text()}

    with pytest.raises(study.SweepError, match="FileNotFoundError") as raised:
        sweep(measure=measure)
    assert raised.value.table.empty
    assert "in measure" in raised.value.__notes__[0]
    needed.write_text("here")
    assert list(sweep(measure=measure)["text"]) == ["here"]


def test_an_input_counts_by_its_content(sweep: Sweep, store: Path, tmp_path: Path) -> None:
    trips = tmp_path / "trips.csv"
    trips.write_text(TRIPS)
    assert sweep(trips=trips)["trips.total"][0] == 1

    (tmp_path / "moved").mkdir()
    sweep(trips=shutil.copy(trips, tmp_path / "moved"))
    assert len(records(store)) == 1

    trips.write_text(TRIPS + "2,08:00:02,walk,0,0,0.001,0.001\n")
    assert sweep(trips=trips)["trips.total"][0] == 2
    assert list(study.read(store)["trips.total"]) == [2]
    history = study.read(store, history=True)
    assert list(history["trips.total"]) == [1, 2]
    assert list(history["version"]) == [boulevard.__version__] * 2
    assert history["finished"].is_monotonic_increasing


def test_an_input_that_changes_in_mid_sweep_is_not_kept_under_its_old_key(
    sweep: Sweep, store: Path, tmp_path: Path
) -> None:
    first, second = tmp_path / "first.csv", tmp_path / "second.csv"
    first.write_text(TRIPS)
    second.write_text(TRIPS.replace("car", "walk"))

    def control(sim: Simulation) -> None:
        second.write_text(TRIPS.replace(":01", ":02"))

    with pytest.raises(InputError, match=r"second\.csv: the file changed"):
        sweep({"trips": [first, second]}, control=control)
    assert list(study.read(store)["trips"]) == [str(first)]


def test_another_version_or_detail_runs_again(
    sweep: Sweep, store: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    sweep()
    sweep(detail=True)
    monkeypatch.setattr(boulevard, "__version__", "99.0")
    sweep()
    assert len(records(store)) == 3


MEASURES = """
import dataclasses, functools, re
import numpy as np

FACTOR = 2
WEIGHTS = np.array([1, 1])

@functools.cache
def helper():
    return 10

@dataclasses.dataclass
class Offset:
    amount: int

    @property
    def value(self):
        return self.amount + 0

def measure(sim, extra=0):
    known = sum(word in {"a", "b", "c", "d"} for word in re.compile("[a-z]").findall("az"))
    return {"x": FACTOR * helper() + Offset(100).value + extra + known + WEIGHTS.sum()}
"""


def measure_from(source: str) -> Any:
    """As a notebook defines it."""
    names: dict[str, Any] = {"__name__": "__main__"}
    exec(compile(source, "cell", "exec"), names)
    return names["measure"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("FACTOR = 2", "FACTOR = 3", 133),
        ("[1, 1]", "[1, 2]", 124),
        ("return 10", "return 11", 125),
        ("amount + 0", "amount + 5", 128),
        ("extra=0", "extra=7", 130),
        ("+ known", "- known", 121),
    ],
)
def test_an_edit_to_what_measure_uses_runs_again(sweep: Sweep, old: str, new: str, expected: int) -> None:
    assert sweep(measure=measure_from(MEASURES))["x"][0] == 123
    assert sweep(measure=measure_from(MEASURES.replace(old, new)))["x"][0] == expected


def test_a_closure_or_partial_counts_by_its_values(sweep: Sweep) -> None:
    def constant(value: int) -> Callable[[Simulation], dict[str, int]]:
        return lambda sim: {"x": value}

    def given(sim: Simulation, value: int) -> dict[str, int]:
        return {"x": value}

    measures = [
        constant(1),
        constant(2),
        functools.partial(given, value=3),
        functools.partial(given, value=4),
    ]
    assert [sweep(measure=measure)["x"][0] for measure in measures] == [1, 2, 3, 4]


def test_an_edit_to_the_users_module_runs_again(
    sweep: Sweep, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.syspath_prepend(tmp_path)
    for source, expected in (MEASURES, 123), (MEASURES.replace("return 10", "return 100"), 303):
        (tmp_path / "own_measures.py").write_text(source)
        own = importlib.import_module("own_measures")
        try:
            assert sweep(measure=lambda sim, own=own: own.measure(sim))["x"][0] == expected
        finally:
            del sys.modules["own_measures"]


def test_another_process_resumes_with_the_same_measure(store: Path, tmp_path: Path) -> None:
    call = f"study.sweep({TOWN!r}, wander=(1, 0), measure=measure, store={str(store)!r}, **{QUICK!r})"
    seen = []
    for number in 1, 2:
        script = tmp_path / f"script{number}.py"
        script.write_text("# A comment.\n" * number + f"{MEASURES}\nfrom boulevard import study\n{call}\n")
        subprocess.run([sys.executable, script], check=True, env=os.environ | {"PYTHONHASHSEED": str(number)})
        seen.append(records(store))
    assert len(seen[0]) == 1
    assert seen[0] == seen[1]


def test_text_and_odd_numbers_come_back_as_they_were(store: Path) -> None:
    names = ["001", "NA", "", "../up", '=1+1 "é"\n', "1e3"]
    figures = {"text": "nan", "gap": math.nan, "far": -math.inf, "big": 2**70, "none": None, "list": (1, "2")}
    table = study.sweep(
        dict.fromkeys(names, TOWN), wander=(1, 0), measure=lambda _: figures, store=store, **QUICK
    )

    pd.testing.assert_frame_equal(study.read(store), table)
    assert list(table["scenario"]) == names
    assert list(table[["text", "far", "big", "list"]].iloc[0]) == ["nan", -math.inf, 2**70, (1, "2")]
    (record,) = records(store).values()
    json.loads(record, parse_constant=pytest.fail)


@pytest.mark.parametrize("damage", [b"", b'{"key": "', b"[]", b"{}", b"\xff\x00"])
def test_a_damaged_record_is_run_again(sweep: Sweep, store: Path, damage: bytes) -> None:
    whole = sweep(seeds=2)
    next(store.glob("runs/*.json")).write_bytes(damage)
    (store / "runs" / ".left-by-a-kill.partial").write_text('{"key"')

    with pytest.warns(InputWarning, match="damaged"):
        assert len(study.read(store, history=True)) == 1
    with pytest.warns(InputWarning, match="damaged"):
        pd.testing.assert_frame_equal(sweep(seeds=2), whole)
    pd.testing.assert_frame_equal(study.read(store), whole)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("thesis.txt", "mine", "not a sweep's store"),
        ("store.json", '{"format": 1}', "not a sweep's store"),
        ("store.json", "mine", "not a sweep's store"),
        ("store.json", '{"kind": "boulevard.study", "format": 2}', "format 2.*upgrade"),
    ],
)
def test_a_foreign_or_newer_folder_is_refused_and_left_alone(
    sweep: Sweep, store: Path, name: str, content: str, message: str
) -> None:
    store.mkdir()
    (store / name).write_text(content)
    for call in sweep, functools.partial(study.read, store):
        with pytest.raises(InputError, match=message):
            call()
    assert {path.name: path.read_text() for path in store.iterdir()} == {name: content}


def test_a_missing_store_or_a_file_is_refused(sweep: Sweep, store: Path) -> None:
    with pytest.raises(InputError, match="no such store"):
        study.read(store)
    store.write_text("a file")
    with pytest.raises(InputError, match="cannot be used as a store"):
        sweep()


def test_format_1_opens_for_ever() -> None:
    """Never remake this store: users have others like it."""
    table = study.read(FORMAT_1)

    assert list(table.columns[:5]) == ["scenario", "wander", "traffic.signals", "seed", "state_hash"]
    assert table.iloc[:, :5].to_numpy().tolist() == [
        ["007", (20, 5), "fixed", 1, "736b61df26330a73"],
        ["007", (20, 5), "fixed", 2, "4648dcba2ed85f5c"],
    ]
    assert list(table["modes.car.mean_speed_kmh"]) == [23.103, 20.6]
    assert list(table[["cars", "series", "limit"]].iloc[0]) == [20, (1.5, 2.5), math.inf]
    assert list(study.read(FORMAT_1, history=True)["traffic.signals"]) == ["actuated", "fixed", "fixed"]


def test_a_format_1_store_takes_new_runs(sweep: Sweep, store: Path) -> None:
    shutil.copytree(FORMAT_1, store)
    sweep()
    assert records(FORMAT_1).items() < records(store).items()
    assert len(study.read(store, history=True)) == 4
