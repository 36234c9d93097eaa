#pragma once

#include <string_view>

#include "plan/warnings.hpp"

/// The kinds of warning that reading a map can give. docs/maps.md lists them.
namespace boulevard::osm {

struct Notice {
  std::string_view kind;
  std::string_view meaning;
};

/// Files warnings about one object.
class Reporter {
 public:
  Reporter(Warnings& warnings, MapObject object) : warnings_(&warnings), object_(object) {}
  void operator()(const Notice& notice) const { warnings_->add(notice.kind, notice.meaning, object_); }

 private:
  Warnings* warnings_;
  MapObject object_;
};

inline constexpr Notice kWayClipped = {
    "way_clipped", "Some of the way's nodes are not in the file, so it ends where they stop."};
inline constexpr Notice kWayWithoutLength = {
    "way_without_length", "The way has no length. It was dropped, and the ways at its ends were joined."};
inline constexpr Notice kWayDoubled = {
    "way_doubled", "Another way runs over the same nodes, so only one of them was kept there."};
inline constexpr Notice kWayUnknown = {
    "highway_unknown", "The way's highway value is not a known kind of street or path, so it was dropped."};
inline constexpr Notice kWayUnbuilt = {"way_unbuilt",
                                       "The way is planned or under construction, so it was dropped."};
inline constexpr Notice kWayClosed = {
    "way_closed", "The way is closed to cars, buses and walkers alike, so it was dropped."};
inline constexpr Notice kWayReversible = {
    "way_reversible",
    "The way changes direction at times that the map does not give, so no vehicle uses it."};
inline constexpr Notice kStreetArea = {
    "street_area", "The street is drawn as an area, which people cross and vehicles do not."};
inline constexpr Notice kNodeAstray = {
    "node_astray", "The node lies hundreds of kilometres from the rest of the map, so it was left out."};
inline constexpr Notice kEndsJoined = {
    "ends_joined", "Two ways end at one place without sharing a node, so they were joined."};
inline constexpr Notice kOnewayGuessed = {
    "oneway_guessed", "The motorway slip road has no oneway tag, and was taken to be one-way."};
inline constexpr Notice kValueUnreadable = {
    "value_unreadable",
    "A lanes, maxspeed, oneway or width value could not be read, so the default was used."};
inline constexpr Notice kConditionIgnored = {"condition_ignored",
                                             "A rule that holds only at certain times was ignored."};
inline constexpr Notice kLanesGuessed = {"lanes_guessed",
                                         "The main road has no lane count, so that of its class was used."};
inline constexpr Notice kLanesDisagree = {
    "lanes_disagree", "The way's lane tags contradict each other, so the likeliest reading was used."};
inline constexpr Notice kSpeedGuessed = {
    "speed_guessed", "The street has no speed limit, so that of its class, setting and country was used."};
inline constexpr Notice kSidewalksGuessed = {
    "sidewalks_guessed", "The street has no sidewalk tags, so its class, setting and country decided."};
inline constexpr Notice kStreetNarrowed = {
    "street_narrowed",
    "The street has no mapped width, and was made narrower than usual to fit beside another."};
inline constexpr Notice kSidewalksAbsent = {
    "sidewalks_absent",
    "The street's sidewalks are said to be drawn apart but are not in the file, so it was given its own."};
inline constexpr Notice kBarrierAtJunction = {
    "barrier_at_junction",
    "The barrier is on a junction's own node, and was not allowed to close the street that runs through."};
inline constexpr Notice kRestrictionIncomplete = {
    "restriction_incomplete",
    "A member of the turn restriction is missing or closed to traffic, so it was dropped."};
inline constexpr Notice kRestrictionBroken = {
    "restriction_broken",
    "The members of the turn restriction do not make a turn that can be driven, so it was dropped."};
inline constexpr Notice kOutlineBroken = {
    "outline_broken", "The outline of the building or area is incomplete or has no area, so it was dropped."};
inline constexpr Notice kHeightGuessed = {
    "height_guessed",
    "The building has neither a height nor a number of storeys, so its kind and size decided."};
inline constexpr Notice kSideFromTags = {
    "driving_side_from_tags",
    "The map's tags or roundabouts give another driving side than its place does, and were believed."};

}  // namespace boulevard::osm
