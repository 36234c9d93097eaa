import json
import shutil

import pytest
from running import answer, random_trips, state_hash, town

import boulevard
from boulevard._scenario import pack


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
