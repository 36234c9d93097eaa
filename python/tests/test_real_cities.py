"""Loads on real maps that have locked up before."""

import numpy as np
import pytest
from running import ROOT

import boulevard

DATA = ROOT.parent / "shared/data"

pytestmark = [
    pytest.mark.skipif(not DATA.is_dir(), reason=f"no real maps in {DATA}"),
    pytest.mark.filterwarnings("ignore::boulevard.InputWarning"),
]


def standing(sim):
    """Who stands where, to the metre."""
    vehicles = sim.vehicles
    return {
        tuple(row)
        for row in np.column_stack([vehicles.ids, vehicles.positions.round()])[vehicles.speeds < 0.1]
    }


def test_milans_short_lanes_never_lock_with_its_trams_and_sixteen_thousand_cars():
    sim = boulevard.Simulation(
        DATA / "maps/milan.osm.pbf",
        gtfs=DATA / "gtfs/milan.gtfs.zip",
        date="2014-10-22",
        bbox=(9.14, 45.435, 9.225, 45.485),
        wander=(16000, 0),
        start="07:00",
        threads=1,
    )
    sim.run(1800)
    before = standing(sim)
    sim.run(600)
    assert len(before) > 1000
    assert not before & standing(sim)
