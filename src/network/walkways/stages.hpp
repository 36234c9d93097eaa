#pragma once

#include "network/walkways/site.hpp"

/// The stages of `build_walkways`, in their order. Everything is first sketched as the plan suggests, then
/// moved or cut out of the way of vehicles, and then what was cut is joined up again.
namespace boulevard::walk {

/// Fills `Site::margins`.
void measure_margins(Site& site);

/// Sidewalks, verges, corners and the crossings over junctions' arms.
void sketch_streets(Site& site);

/// Whether a junction only joins two streets, at a barrier that stops people. It gets no corners.
bool is_locked_gate(const Site& site, const Junction& junction);

/// Breaks the sidewalks at every other barrier in a street that stops people.
void close_gates(Site& site);

/// The ways that no street stands for, and squares. Fills `Network::squares`.
void sketch_footways(Site& site);

/// Drops a street's own sidewalk wherever a drawn one runs beside it.
void drop_doubles(Site& site);

/// Moves, narrows or cuts all but crossings until no vehicle sweeps them.
void give_way_to_vehicles(Site& site);

/// Joins loose ends to what lies near, and closes the gaps that would still mean a long way round.
void mend(Site& site);

/// Drops what leads nowhere, and joins strokes that need not be apart.
void tidy(Site& site);

/// Writes walkways, their nodes and crossings into the network.
void publish(Site& site);

/// Fills `Turn::crossings`.
void find_crossing_conflicts(const Hazards& hazards, const Driver& driver, Network& network);

}  // namespace boulevard::walk
