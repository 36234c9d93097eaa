"""A sweep's grid, its table and its failures."""

import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

from boulevard import InputError, InputWarning, Simulation, study

TOWN = "town:0.4"
QUICK: dict[str, Any] = {"duration": 20, "scheduler": "serial", "progress": False}
TRIPS = "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n1,08:00:01,car,-0.001,0,0.001,0.001\n"


def hash_of(source: str | Path, **flags: Any) -> str:
    sim = Simulation(source, threads=1, **flags)
    sim.run()
    return str(sim.summary()["state_hash"])


def test_rows_follow_the_grid_and_equal_single_runs() -> None:
    grid: dict[str, list[Any]] = {"wander": [(30, 0), (10, 5)], "traffic.signals": ["fixed", "actuated"]}
    table = study.sweep({"small": TOWN, "large": "town:0.5"}, grid, seeds=[7, 3], **QUICK)

    assert list(table.columns[:5]) == ["scenario", "wander", "traffic.signals", "seed", "state_hash"]
    assert list(table.iloc[:, :4].itertuples(index=False, name=None)) == [
        (scenario, wander, signals, seed)
        for scenario in ("small", "large")
        for wander in grid["wander"]
        for signals in grid["traffic.signals"]
        for seed in (7, 3)
    ]
    fixed = {"traffic.signals": "fixed"}
    assert table["state_hash"][1] == hash_of(TOWN, wander=(30, 0), seed=3, duration=20, settings=fixed)
    assert table["state_hash"][14] == hash_of("town:0.5", wander=(10, 5), seed=7, duration=20)
    assert not [name for name in table if str(name).startswith(("timing", "inputs"))]


def test_types_do_not_depend_on_the_values() -> None:
    empty = study.sweep(TOWN, wander=(0, 1), **QUICK)
    busy = study.sweep(TOWN, wander=(30, 1), **QUICK)

    assert empty["modes.car.mean_speed_kmh"][0] == 0 < busy["modes.car.mean_speed_kmh"][0]
    pd.testing.assert_series_equal(empty.dtypes, busy.dtypes)
    assert list(busy.dtypes.astype(str)[:4]) == ["string", "int64", "string", "float64"]


def test_a_count_of_seeds_goes_up_from_the_scenarios_own(tmp_path: Path) -> None:
    scenario = tmp_path / "own.toml"
    scenario.write_text(f'map = "{TOWN}"\nseed = 40\n[demand]\nwander = [10, 0]\n')
    table = study.sweep(scenario, seeds=2, **QUICK)

    assert list(table["scenario"]) == [str(scenario)] * 2
    assert list(table["seed"]) == [40, 41]
    assert table["state_hash"][1] == hash_of(scenario, seed=41, duration=20)


def test_parameters_may_be_numpy_values_or_a_list_of_points() -> None:
    grid = study.sweep(TOWN, {"wander": np.array([[5, 0], [9, 0]])}, seeds=np.arange(1, 2), **QUICK)
    points: list[dict[str, Any]] = [{"wander": (5, 0)}, {"wander": (9, 0), "warmup": 5}]
    listed = study.sweep(TOWN, points, **QUICK)

    assert list(grid["wander"]) == list(listed["wander"]) == [(5, 0), (9, 0)]
    assert list(grid["state_hash"]) == list(listed["state_hash"])
    assert list(listed["warmup"].isna()) == [True, False]


def test_swept_edits_are_labelled_and_come_after_the_fixed_ones() -> None:
    def limit(speed_kmh: int) -> dict[str, object]:
        return {"kind": "speed_limit", "at": [0.0, 0.0003], "speed_kmh": speed_kmh}

    choices = {"as it is": [], "slow": [limit(5)]}
    table = study.sweep(TOWN, {"edits": choices}, edits=[limit(20)], wander=(80, 0), **QUICK)

    assert list(table["edits"]) == ["as it is", "slow"]
    assert table["state_hash"].is_unique
    assert table["state_hash"][1] == hash_of(TOWN, edits=[limit(20), limit(5)], wander=(80, 0), duration=20)


def test_control_and_measure_add_columns() -> None:
    def control(sim: Simulation) -> dict[str, object]:
        start_s, times = sim.time_s, []
        for seconds in 0.5, 7.3, 5:
            sim.run(seconds)
            times.append(round(sim.time_s - start_s, 1))
        return {"times": np.array(times)}

    def measure(sim: Simulation) -> dict[str, object]:
        return {"end": {"finished": sim.finished, "cars": np.int32(len(sim.vehicles.ids))}}

    table = study.sweep(TOWN, wander=(12, 0), control=control, measure=measure, **QUICK)

    assert table.iloc[0, -3:].to_dict() == {"times": (0.5, 7.8, 12.8), "end.finished": True, "end.cars": 12}
    assert list(table.dtypes.astype(str)[-2:]) == ["bool", "int64"]
    assert table["state_hash"][0] == hash_of(TOWN, wander=(12, 0), duration=20)


def test_detail_adds_the_measures() -> None:
    assert study.sweep(TOWN, wander=(12, 0), detail=True, **QUICK)["measures.total.co2_kg"][0] > 0


def test_no_run_sees_what_another_left_in_a_callback() -> None:
    calls = []

    def measure(sim: Simulation) -> dict[str, object]:
        calls.append(1)
        return {"calls": len(calls)}

    assert list(study.sweep(TOWN, wander=(1, 0), seeds=2, measure=measure, **QUICK)["calls"]) == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"parameters": {"demand.scael": [1]}}, "scael"),
        ({"parameters": {"traffic.signals": ["fixed", "fxied"]}}, "traffic.signals='fxied'"),
        ({"parameters": {"traffic.signals": "fixed"}}, "give a list"),
        ({"parameters": {"demand.scale": []}}, "nothing to run"),
        ({"parameters": {"demand.scale": [1, 1.0]}}, "given twice"),
        ({"parameters": {"seed": [1, 2]}}, "seeds="),
        ({"parameters": {"threads": [1, 2]}}, "no result depends"),
        ({"parameters": {"duration": [5]}}, "both a parameter and fixed"),
        ({"parameters": {"trips": ["absent.csv"]}}, "absent.csv"),
        ({"parameters": {"edits": [{"kind": "close"}]}}, "a list of edits"),
        ({"parameters": ["demand.scale"]}, "or a list of"),
        ({"scenarios": [TOWN, TOWN]}, "given twice"),
        ({"scenarios": [TOWN, "absent.osm"]}, "absent.osm"),
        ({"seeds": 0}, "1 or more"),
        ({"seeds": [1.5]}, "whole number"),
        ({"seeds": [1], "seed": 2}, "not both"),
        ({"sedes": 3}, "sedes"),
        ({"measure": "speed"}, "must be a function"),
        ({"measure": lambda sim, lines=(line for line in "ab"): {}}, "cannot go to a worker"),
        ({"scheduler": "threads"}, "tcp://"),
        ({"workers": 2}, "local cluster"),
        ({"scheduler": None, "workers": 0}, "1 or more"),
    ],
)
def test_a_mistake_is_refused_before_any_run(tmp_path: Path, arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(InputError, match=message):
        study.sweep(**{"scenarios": TOWN, "store": tmp_path / "store", **QUICK, **arguments})
    assert not (tmp_path / "store").exists()


def test_a_failed_run_loses_no_other(tmp_path: Path) -> None:
    (tmp_path / "good.csv").write_text(TRIPS)
    (tmp_path / "bad.csv").write_text(TRIPS.replace("car", "wlak"))

    def measure(sim: Simulation) -> dict[str, object]:
        return {"ratio": 1 / (sim.summary()["seed"] - 1)}

    trips = {"bad": tmp_path / "bad.csv", "good": tmp_path / "good.csv"}
    with pytest.raises(study.SweepError, match="3 of 4 runs failed") as raised:
        study.sweep(TOWN, {"trips": trips}, seeds=2, measure=measure, **QUICK)

    error = pickle.loads(pickle.dumps(raised.value))
    assert error.table[["trips", "seed", "ratio"]].to_numpy().tolist() == [["good", 2, 1.0]]
    assert list(error.failures["trips"]) == ["bad", "bad", "good"]
    assert 'bad.csv:2: mode "wlak"' in error.failures["error"][0]
    assert "run-" not in error.failures["error"][0]
    assert error.failures["error"][2] == "ZeroDivisionError: division by zero"


@pytest.mark.parametrize(
    ("figures", "message"),
    [(3, "must return a dict"), ({"wander": 1}, "another name"), ({"when": {1, 2}}, "not a set")],
)
def test_figures_that_fit_no_table_are_explained(figures: Any, message: str) -> None:
    with pytest.raises(study.SweepError, match=message):
        study.sweep(TOWN, {"wander": [(1, 0)]}, measure=lambda sim: figures, **QUICK)


@pytest.mark.parametrize("scheduler", ["serial", None])
def test_a_warning_of_many_runs_is_given_once(tmp_path: Path, scheduler: str | None) -> None:
    trips = tmp_path / "trips.csv"
    trips.write_text(TRIPS.replace("to_lat", "to_lat,colour").replace("0.001\n", "0.001,red\n"))
    with pytest.warns(InputWarning) as warned:
        study.sweep(TOWN, trips=trips, seeds=4, **dict(QUICK, scheduler=scheduler))
    assert [warning.filename for warning in warned if "colour" in str(warning.message)] == [__file__]


def test_progress_goes_to_standard_error(capsys: pytest.CaptureFixture[str]) -> None:
    study.sweep(TOWN, wander=(1, 0), **QUICK)
    assert capsys.readouterr() == ("", "")
    study.sweep(TOWN, wander=(1, 0), seeds=2, **dict(QUICK, progress=True))
    out, err = capsys.readouterr()
    assert not out
    assert "2/2" in err


def test_the_first_failure_shows_at_once(capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(study.SweepError):
        study.sweep(
            TOWN, wander=(1, 0), seeds=2, measure=lambda _: {"x": 1 / 0}, **dict(QUICK, progress=True)
        )
    err = capsys.readouterr().err
    assert err.index("seed 1: ZeroDivisionError") < err.index("2/2")
    assert "2 failed" in err


def test_a_serial_sweep_needs_no_dask() -> None:
    script = (
        "import sys; sys.modules['dask'] = sys.modules['distributed'] = None\n"
        "from boulevard import study\n"
        f"print(len(study.sweep({TOWN!r}, wander=(1, 0), seeds=2, **{QUICK!r})))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "2\n"


def test_the_example_plots_a_flow_that_rises_and_falls(tmp_path: Path) -> None:
    pytest.importorskip("matplotlib")
    example = Path(__file__).parents[2] / "examples" / "flow_density.py"
    printed = subprocess.check_output([sys.executable, example, tmp_path / "flow.png", TOWN], text=True)

    flows = [
        float(line.split()[1]) for line in printed.splitlines() if line[:1].isdigit() and "run" not in line
    ]
    assert flows[0] < 0.5 * max(flows)
    assert flows[-1] < 0.95 * max(flows)
    assert (tmp_path / "flow.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("parameters", "fixed", "message"),
    [
        ({}, {"out": "results"}, "takes no 'out'"),
        ({"trajectories": [1]}, {}, "takes no 'trajectories'"),
        ({"demand.population": [100]}, {"population": 50}, "both a parameter and fixed"),
        ({"for": [5]}, {}, "both a parameter and fixed"),
        ({"population": [100], "demand.population": [50]}, {}, "are the same setting"),
        ({}, {"populaton": 50}, 'did you mean "population"'),
    ],
)
def test_a_setting_that_would_be_lost_is_refused(parameters, fixed, message) -> None:
    with pytest.raises(InputError, match=message):
        study.sweep(TOWN, parameters, **fixed, **QUICK)
