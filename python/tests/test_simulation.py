import copy
import datetime
import gc
import os
import pickle
import signal
import threading

import numpy as np
import pandas
import pytest
from running import TOWN, answer, command, state_hash, town

import boulevard


def test_the_module_and_the_command_agree_however_the_time_is_cut_up():
    sim = boulevard.Simulation(TOWN, population=800, start=datetime.time(7, 30), seed=3)
    sim.frame()
    for _ in range(9):
        sim.step()
    sim.run(5 / 60)
    sim.run(datetime.timedelta(seconds=59))
    expected = answer("run", TOWN, "--population", 800, "--start", "07:30", "--seed", 3, "--for", 60)
    assert sim.time_s == 7.5 * 3600 + 60
    for key in ("state_hash", "trips", "modes", "parking", "projection"):
        assert sim.summary()[key] == expected[key]


def test_run_stops_at_the_end_only_if_it_is_given_no_time():
    sim = town(duration=20)
    sim.run()
    assert (sim.finished, sim.summary()["simulated_s"]) == (True, 20)
    sim.run(5)
    assert sim.summary()["simulated_s"] == 25


def test_arrays_match_the_trajectories_file(tmp_path):
    sim = boulevard.Simulation("town:1", population=1500, duration=60, out=tmp_path, trajectories=30)
    sim.run()
    written = boulevard.Results(tmp_path).trajectories
    assert sorted(set(written["time_s"])) == [28830, 28860]
    written = written[(written["time_s"] == 28860) & ~written["id"].str.contains(r"/(?:[2-9]|\d\d)")]
    read = pandas.concat([sim.vehicles.to_pandas(), sim.people.to_pandas()])
    written, read = (table.sort_values("agent", ignore_index=True) for table in (written, read))
    assert len(sim.vehicles) > 3
    assert len(sim.people) > 20
    assert list(read.columns) == list(written.columns)
    assert list(read["id"]) == list(written["id"].str.removesuffix("/1"))
    for column in ("agent", "kind", "level"):
        assert list(read[column]) == list(written[column])
    for column, within in {
        "x_m": 2e-3,
        "y_m": 2e-3,
        "speed_m_s": 0.01,
        "length_m": 0.01,
        "lon": 1e-6,
    }.items():
        np.testing.assert_allclose(read[column], written[column], atol=within, rtol=0)
    assert np.abs((read["heading_deg"] - written["heading_deg"] + 180) % 360 - 180).max() < 0.1


def test_arrays_outlive_steps_and_the_simulation_and_ids_keep_to_their_owners():
    sim = town()
    sim.run(5)
    ids, positions, speeds = sim.vehicles.ids, sim.vehicles.positions, sim.vehicles.speeds
    kept = positions.copy(), speeds.copy()
    sim.vehicles.speeds[:] = -1
    assert sim.vehicles.speeds.min() >= 0
    sim.step()
    rows = [list(sim.vehicles.ids).index(one) for one in ids]
    assert not set(ids) & set(sim.people.ids)
    np.testing.assert_allclose(
        np.hypot(*(sim.vehicles.positions[rows] - positions).T), speeds / 10, atol=0.15
    )
    del sim
    gc.collect()
    town().run(1)
    assert np.array_equal(positions, kept[0])
    assert np.array_equal(speeds, kept[1])


def test_an_empty_street_gives_empty_arrays():
    sim = town(wander=(0, 0))
    assert sim.vehicles.positions.shape == sim.people.lon_lat.shape == sim.people.sizes.shape == (0, 2)
    assert sim.vehicles.to_geopandas().empty


def test_a_clone_has_the_same_future_and_a_life_of_its_own():
    sim = boulevard.Simulation(TOWN, population=800, wander=(20, 0))
    sim.run(30)
    sim.drive(sim.vehicles.ids[0], throttle=0.3)
    sim.set_phase(0, 1)
    sim.add_trip(sim.vehicles.lon_lat[1], sim.vehicles.lon_lat[2], depart=sim.time_s + 5)
    sim.frame()
    twin, other = sim.clone(), copy.deepcopy(sim)
    other.drive(other.vehicles.ids[3], brake=1)
    sim.run(40)
    expected = state_hash(sim)
    del sim
    twin.run(40)
    other.run(40)
    assert state_hash(twin) == expected != state_hash(other)
    with pytest.raises(TypeError):
        pickle.dumps(twin)


def test_other_threads_go_on_during_a_step_and_ctrl_c_leaves_the_run_whole():
    sim = town()
    start_s = sim.time_s

    def interrupt_once_under_way():
        while sim.time_s < start_s + 1:
            pass
        os.kill(os.getpid(), signal.SIGINT)

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Thread(target=interrupt_once_under_way).start()
        sim.run(300 * 86400)
    signal.signal(signal.SIGINT, before)
    sim.step()
    again = town()
    again.run(sim.time_s - start_s)
    assert state_hash(again) == state_hash(sim)


@pytest.mark.parametrize("text", ["", "<html>", "<osm version='0.6'></osm>"])
def test_a_bad_map_gets_the_commands_message(tmp_path, text):
    path = tmp_path / "bad.osm"
    path.write_text(text)
    with pytest.raises(boulevard.InputError) as raised:
        boulevard.Simulation(path)
    assert command("run", path).stderr == f"boulevard: {raised.value}\n"
    assert str(path) in str(raised.value)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"sead": 1}, 'did you mean "seed"'),
        ({"seed": -1}, 'seed "-1"'),
        ({"seed": True}, "seed cannot be a bool"),
        ({"start": -5}, "start -5 is not"),
        ({"duration": float("nan")}, 'duration "nan"'),
        ({"wander": 5}, "CARS,PEOPLE"),
        ({"trips": pandas.DataFrame()}, "add_trips"),
        ({"trajectories": 1}, "needs out"),
        ({"settings": {"demand.scael": 2}}, 'did you mean "demand.scale"'),
        ({"settings": {"edit.kind": "close"}}, "is not a key"),
        ({"edits": ["close"]}, "edits are dicts"),
        ({"edits": [{"street": "x"}]}, 'edit 1: this edit has no "kind"'),
    ],
)
def test_a_bad_keyword_is_named(flags, message):
    with pytest.raises(boulevard.InputError, match=message):
        town(**flags)


@pytest.mark.filterwarnings("ignore:scale multiplies")
def test_numbers_are_seconds_and_never_thousands():
    sim = town(start=830, duration=20.125, settings={"demand.scale": 1.125})
    assert sim.time_s == 830
    sim.run()
    assert sim.summary()["simulated_s"] == pytest.approx(20.1)


def test_a_warning_blames_the_callers_line(tmp_path):
    trips = tmp_path / "trips.csv"
    trips.write_text("id,depart,mode,from_lon,from_lat,to_lon,to_lat,colour\n1,8:00,car,0,0,0.001,0,red\n")
    with pytest.warns(boulevard.InputWarning, match="colour") as caught:
        boulevard.Simulation(TOWN, trips=trips)
    assert caught[0].filename == __file__


def test_times_shorter_than_a_frame_add_up():
    sim, at_once = town(), town()
    for _ in range(200):
        sim.run(0.005)
    at_once.run(1)
    assert (sim.time_s, state_hash(sim)) == (at_once.time_s, state_hash(at_once))


def test_a_table_that_another_thread_reads_is_of_one_moment():
    sim = town(wander=None, population=3000, duration="20m")
    runner = threading.Thread(target=sim.run)
    tables = [sim.vehicles.to_pandas()]
    runner.start()
    while runner.is_alive():
        tables.append(sim.vehicles.to_pandas())
    again = town(wander=None, population=3000, duration="20m")
    for table in filter(len, tables):
        again.run(round(table["time_s"][0] - again.time_s, 1))
        assert table.equals(again.vehicles.to_pandas())
