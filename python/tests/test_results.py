import json
import pickle
import shutil

import pytest
from running import answer, random_trips, state_hash, town

import boulevard
from boulevard._scenario import pack

ONE_TRIP = "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n1,8:00,car,0,0,0.001,0.001\n"


def test_users_ids_come_back_as_they_were_written():
    sim = town()
    names = ["007", "NA", "=1+1", "'=1", "a;@b", "-5", "'-5", 'Zoë, "the" 2nd']
    sim.add_trips([trip | {"id": name} for trip, name in zip(random_trips(sim, 8), names, strict=True)])
    assert list(sim.results().trips["id"]) == names


def test_streets_are_lines_in_degrees_that_join_the_tables():
    sim = town()
    sim.run(60)
    results = sim.results()
    sim.run(60)
    cars = results.segments.query("mode == 'car'").groupby("segment")["count"].sum()
    streets = results.streets.set_index("segment")
    assert streets["cars"][cars.index].to_dict() == cars.to_dict()
    assert results.summary["simulated_s"] == 60
    in_metres = streets.to_crs(sim.projection).union_all()
    assert sim.vehicles.to_geopandas().to_crs(sim.projection).distance(in_metres).max() < 15
    assert len(results.walkways) > 10
    assert results.lines.empty
    with pytest.raises(boulevard.InputError, match="detail=True"):
        _ = results.near_misses


def test_a_written_scenario_runs_again_unless_a_script_has_stepped_in(tmp_path):
    sim = town(detail=True, duration=10)
    sim.run(25)
    sim.write(tmp_path)
    assert (tmp_path / "report.html").is_file()
    assert answer("run", tmp_path / "scenario.toml")["state_hash"] == state_hash(sim)
    sim.set_phase(0, 1)
    sim.write(tmp_path)
    assert "another state hash" in (tmp_path / "scenario.toml").read_text()


def test_out_holds_the_end_of_the_run_however_it_was_stepped_or_written_before(tmp_path):
    sim = town(duration=20, out=tmp_path, trajectories=1)
    sim.run(5)
    sim.write()
    early = boulevard.Results(tmp_path)
    assert early.trajectories["time_s"].max() == 28805
    sim.run(40)
    results = boulevard.Results(tmp_path)
    assert (results.summary["simulated_s"], results.summary["partial"]) == (20, False)
    assert sorted(set(results.trajectories["time_s"])) == list(range(28800, 28821))
    assert not list(tmp_path.glob(".*"))
    with pytest.raises(boulevard.InputError, match="written again"):
        _ = early.trips


def test_out_is_written_again_when_an_added_trip_has_ended(tmp_path):
    (tmp_path / "one.csv").write_text(ONE_TRIP)
    sim = town(wander=None, trips=tmp_path / "one.csv", out=tmp_path)
    sim.run()
    assert len(boulevard.Results(tmp_path).trips) == 1
    sim.add_trips(random_trips(sim, 1))
    sim.run()
    assert list(boulevard.Results(tmp_path).trips["status"]) == ["arrived", "arrived"]


def test_paths_hold_when_the_working_folder_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "trips.csv").write_text(ONE_TRIP)
    sim = town(trips="trips.csv", duration=5, out="first")
    monkeypatch.chdir(tmp_path.parent)
    sim.run()
    assert answer("run", tmp_path / "first/scenario.toml")["state_hash"] == state_hash(sim)


def test_results_can_be_sent_to_another_process():
    sim = town()
    sim.add_trips(random_trips(sim, 3))
    assert len(pickle.loads(pickle.dumps(sim.results())).trips) == 3


def test_a_folder_that_is_no_run_or_a_newer_one_is_refused(tmp_path):
    with pytest.raises(boulevard.InputError, match="no such file"):
        boulevard.Results(tmp_path)
    (tmp_path / "summary.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(boulevard.InputError, match="needs a newer Boulevard"):
        boulevard.Results(tmp_path)


@pytest.mark.filterwarnings("ignore::boulevard.InputWarning")
@pytest.mark.parametrize("with_files", [False, True])
def test_a_packed_scenario_runs_alike_in_another_folder(tmp_path, with_files):
    options = {"duration": 20, "seed": 4}
    if with_files:
        for folder, text in {
            "trips": "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n1,8:00,car,0,0,0.001,0.001\n",
            "counts": "lon,lat,start,end,count\n0.0005,0,08:00,09:00,10\n",
        }.items():
            (tmp_path / folder).mkdir()
            options[folder] = tmp_path / folder / "data.csv"
            options[folder].write_text(text)
    packed = pack("town:0.6", options)
    for name, path in packed.files.items():
        shutil.copy(path, tmp_path / name)
    (tmp_path / "scenario.toml").write_text(packed.toml)
    runs = [boulevard.Simulation(tmp_path / "scenario.toml"), boulevard.Simulation("town:0.6", **options)]
    for sim in runs:
        sim.run()
    assert runs[0].summary()["trips"]["total"] > 0
    assert state_hash(runs[0]) == state_hash(runs[1])
