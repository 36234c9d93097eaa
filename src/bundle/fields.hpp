#pragma once

#include "bundle/archive.hpp"
#include "bundle/edit_fields.hpp"
#include "bundle/land_fields.hpp"
#include "bundle/rail_fields.hpp"
#include "bundle/timetable_fields.hpp"
#include "plan/street_plan.hpp"
#include "simulation/run_definition.hpp"

/// Each type is taken apart by a structured binding, so a new field stops the build until it is listed here.
/// Otherwise a published page would quietly run another city.
namespace boulevard::bundle {

template <class Archive, class Tag>
void transfer(Archive& archive, Id<Tag>& id) {
  archive(id.index);
}

template <class Archive>
void transfer(Archive& archive, Vec2& whole) {
  auto& [x, y] = whole;
  archive(x, y);
}

template <class Archive>
void transfer(Archive& archive, LonLat& whole) {
  auto& [lon, lat] = whole;
  archive(lon, lat);
}

template <class Archive>
void transfer(Archive& archive, MapObject& whole) {
  auto& [type, id] = whole;
  archive(type, id);
}

template <class Archive>
void transfer(Archive& archive, Strip& whole) {
  auto& [kind, direction, modes, arrows, width_m] = whole;
  archive(kind, direction, modes, arrows, width_m);
}

template <class Archive>
void transfer(Archive& archive, PlanNode& whole) {
  auto& [at, source_id, control, faces, crossing, barred, map_edge] = whole;
  archive(at, source_id, control, faces, crossing, barred, map_edge);
}

template <class Archive>
void transfer(Archive& archive, PlanWay& whole) {
  auto& [source_id, nodes, section, name, way_class, forward_m_s, backward_m_s, level, slip_road, roundabout,
         priority_road, local_access, bridge, tunnel, drawn_sidewalk, crossing, rail, double_track] = whole;
  archive(source_id, nodes, section, name, way_class, forward_m_s, backward_m_s, level, slip_road, roundabout,
          priority_road, local_access, bridge, tunnel, drawn_sidewalk, crossing, rail, double_track);
}

template <class Archive>
void transfer(Archive& archive, TurnRestriction& whole) {
  auto& [source_id, from, via_node, via_ways, to, only, modes] = whole;
  archive(source_id, from, via_node, via_ways, to, only, modes);
}

template <class Archive>
void transfer(Archive& archive, Polygon& whole) {
  auto& [outer, holes] = whole;
  archive(outer, holes);
}

template <class Archive>
void transfer(Archive& archive, Building& whole) {
  auto& [source, parts, use, business, storeys, height_m] = whole;
  archive(source, parts, use, business, storeys, height_m);
}

template <class Archive>
void transfer(Archive& archive, Area& whole) {
  auto& [source, shape, name, kind, level] = whole;
  archive(source, shape, name, kind, level);
}

template <class Archive>
void transfer(Archive& archive, StreetPlan& whole) {
  auto& [projection, driving_side, default_priority, country, nodes, ways, restrictions, buildings, areas,
         land, warnings, timetable, rails] = whole;
  archive(projection, driving_side, default_priority, country, nodes, ways, restrictions, buildings, areas);
  archive(land, timetable, rails);
}

template <class Archive>
void transfer(Archive& archive, Projection& whole) {
  auto& [origin] = whole;
  archive(origin);
}

template <class Archive>
void transfer(Archive& archive, Trip& whole) {
  auto& [id, depart_s, mode, vehicle, from, to] = whole;
  archive(id, depart_s, mode, vehicle, from, to);
}

template <class Archive>
void transfer(Archive& archive, CrowdEvent& whole) {
  auto& [name, place, people, leaving, start_s, within_s, radius_m, group_share] = whole;
  archive(name, place, people, leaving, start_s, within_s, radius_m, group_share);
}

template <class Archive>
void transfer(Archive& archive, DemandZone& whole) {
  auto& [name, rings, residents] = whole;
  archive(name, rings, residents);
}

template <class Archive>
void transfer(Archive& archive, MatrixCell& whole) {
  auto& [from, to, trips, start_s, end_s, mode, vehicle] = whole;
  archive(from, to, trips, start_s, end_s, mode, vehicle);
}

template <class Archive>
void transfer(Archive& archive, RateChoice& whole) {
  auto& [name, value] = whole;
  archive(name, value);
}

template <class Archive>
void transfer(Archive& archive, Demand& whole) {
  auto& [trips, scale, events, wandering_cars, wandering_people, population, rates, zones, matrix] = whole;
  archive(trips, scale, events, wandering_cars, wandering_people, population, rates, zones, matrix);
}

template <class Archive>
void transfer(Archive& archive, StagedCrash& whole) {
  auto& [place, start_s, clear_after_s] = whole;
  archive(place, start_s, clear_after_s);
}

template <class Archive>
void transfer(Archive& archive, RunDefinition& whole) {
  auto& [seed, start_s, duration_s, warmup_s, threads, in_detail, open_gpu, demand, informed_share,
         fixed_time_signals, crashes, clear_after_s, edits] = whole;
  archive(seed, start_s, duration_s, warmup_s, demand, informed_share, fixed_time_signals, crashes,
          clear_after_s, edits);
}

}  // namespace boulevard::bundle
