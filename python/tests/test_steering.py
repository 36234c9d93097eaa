"""Trips, edits, signals, counters and driving."""

import numpy as np
import pandas
import pytest
from running import TOWN, answer, random_trips, state_hash, town

import boulevard


@pytest.mark.parametrize("mode", ["car", "walk", "transit"])
def test_added_trips_take_as_long_as_those_of_a_file(tmp_path, mode):
    flags = {"start": "08:00", "wander": (2, 2), "gtfs": "town" if mode == "transit" else "none"}
    sim = town(**flags)
    trips = pandas.DataFrame(random_trips(sim, 6, mode)).assign(id=list("abcdef"), depart="08:00:20")
    trips.to_csv(tmp_path / "trips.csv", index=False)
    from_file = town(trips=tmp_path / "trips.csv", **flags)
    from_file.run()
    sim.run(10)
    ids = sim.add_trips(trips)
    assert sim.summary()["trips"]["waiting"] == 6
    sim.run(14)
    seen = sim.vehicles if mode == "car" else sim.people
    names = dict(zip(seen.ids, seen.names, strict=True))
    assert [names[number][0] for number in ids] == list("abcdef")
    assert sim.results().trips["length_m"].between(0.1, 30).all()
    sim.run(from_file.time_s - sim.time_s + 120)
    added, filed = sim.results().trips, from_file.results().trips
    assert list(added["status"]) == ["arrived"] * 6
    np.testing.assert_allclose(added["length_m"], filed["length_m"], rtol=0.1)
    assert (added["arrive_s"] - filed["arrive_s"]).abs().median() < 5


def test_a_run_of_trips_waits_for_one_that_is_added(tmp_path):
    sim = town()
    pandas.DataFrame(random_trips(sim, 1)).assign(id=1, depart="08:00").to_csv(
        tmp_path / "t.csv", index=False
    )
    sim = town(trips=tmp_path / "t.csv", wander=None)
    sim.add_trip(*sim.to_lon_lat([[0, 0], [200, 200]]), depart="12:00", vehicle="van")
    sim.run()
    assert sim.summary()["trips"]["arrived"] == 2
    with pytest.raises(boulevard.InputError, match='id "1" is taken'):
        sim.add_trip((0, 0), (0.001, 0), id="1")


def test_a_refused_batch_adds_nothing():
    sim = town()
    good, bad = random_trips(sim, 2)
    for change, message in [({"mode": "bicycle"}, "bicycle"), ({"depart": "07:00"}, "it is already 08:00")]:
        with pytest.raises(boulevard.InputError, match=message):
            sim.add_trips([good, bad | change])
    assert sim.summary()["trips"]["total"] == 0
    assert sim.add_trips([]).shape == (0,)
    with pytest.warns(boulevard.InputWarning, match="no trip lies on the map"):
        sim.add_trip((10, 10), (10, 11))
    sim.run(2)
    assert list(sim.results().trips["status"]) == ["unroutable"]


def test_a_closure_changes_routes_stops_the_counter_and_can_be_undone():
    sim = town(wander=(150, 0))
    sim.run(120)
    roads = sim.roads.to_pandas()
    street = roads.groupby("name")["passed"].sum().idxmax()
    before = sim.roads.count(street=street)
    assert before.passed > 5
    assert before.vehicles == roads.loc[roads["name"] == street, "vehicles"].sum()
    edit = sim.add_edit("close", street=street, except_=["bus"])
    sim.run(240)
    assert sim.summary()["edits"][0]["kind"] == "close"
    closed = sim.roads.count(street=street)
    sim.run(60)
    assert sim.roads.count(street=street).passed == closed.passed >= before.passed
    sim.remove_edit(edit)
    sim.run(120)
    assert sim.roads.count(street=street).passed > closed.passed
    with pytest.raises(boulevard.InputError, match=f'did you mean "{street}"'):
        sim.add_edit("close", street=street[:-1])


def test_counters_add_up_to_the_turns_of_the_results():
    sim = town()
    sim.run(90)
    turns = sim.results().turns.query("mode == 'car'").groupby("from_segment")["count"].sum()
    counted = sim.roads.to_pandas().groupby("segment")["passed"].sum()
    assert counted[counted > 0].to_dict() == turns.to_dict()
    assert sim.roads.vehicles.sum() == 60
    assert sim.lane_km == pytest.approx(answer("inspect", TOWN)["lane_km"], abs=0.01)


def test_a_held_phase_keeps_the_other_roads_queueing_until_it_is_let_go():
    sim = town(wander=(150, 0))
    signal = sim.signal_at(sim.signals[0].at)
    held = 1
    green = signal.phases[held].from_roads
    red = np.setdiff1d(np.concatenate([phase.from_roads for phase in signal.phases]), green)
    sim.set_phase(signal, held)
    sim.run(20)
    before = sim.roads.passed
    sim.run(180)
    assert (sim.lights.phases[0], sim.lights.stages[0]) == (held, "green")
    assert (sim.roads.passed - before)[red].sum() == 0
    assert (sim.roads.passed - before)[green].sum() > 0
    assert sim.roads.queued[red].sum() > 3
    sim.set_phase(signal, None)
    sim.run(90)
    assert (sim.roads.passed - before)[red].sum() > 3
    with pytest.raises(boulevard.InputError, match="has no phase 99"):
        sim.set_phase(signal, 99)
    with pytest.raises(boulevard.InputError, match="no signal -1"):
        sim.set_phase(-1, 0)


def test_an_added_car_can_be_driven_into_a_wall():
    sim = town(wander=(0, 0))
    car = sim.add_trip(*sim.to_lon_lat([[-100, 0], [250, 250]]), id="mine")
    assert not sim.drive(car)
    sim.run(8)
    assert not sim.drive(-1)
    assert sim.drive(car, throttle=1, steer=0.1)
    sim.run(20)
    crash = sim.results().collisions.iloc[0]
    assert crash["id"] == "mine"
    assert crash["closing_m_s"] > 15
    assert sim.vehicles.speeds[0] < 1
    assert list(sim.vehicles.ids) == [car]


def test_a_route_is_the_commands_and_changes_nothing():
    sim, untouched = town(), town()
    origin, destination = sim.to_lon_lat([[-200, -100], [200, 150]])
    for mode in ("car", "walk"):
        ends = [",".join(map(str, end)) for end in (origin, destination)]
        expected = answer("route", TOWN, "--mode", mode, "--from", ends[0], "--to", ends[1])
        assert sim.route(origin, destination, mode) == expected
    sim.run(5)
    untouched.run(5)
    assert state_hash(sim) == state_hash(untouched)
    with pytest.raises(boulevard.InputError, match="no route"):
        sim.route(origin, destination, "transit")
