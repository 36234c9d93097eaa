#pragma once

#include "motion/junctions/deadlock.hpp"
#include "motion/junctions/grant.hpp"
#include "motion/traffic/follow.hpp"
#include "motion/traffic/look_ahead.hpp"
#include "motion/traffic/regroup.hpp"
#include "motion/traffic/road_order.hpp"

/// Every phase of traffic and junctions, as `PHASE(function, its view)`, for a driver that must name them
/// all.
#define BOULEVARD_TRAFFIC_PHASES(PHASE)           \
  PHASE(advance_vehicle, TrafficView)             \
  PHASE(take_new_goal, TrafficView)               \
  PHASE(flag_driveway, TrafficView)               \
  PHASE(show_driveway, TrafficView)               \
  PHASE(lift_vehicle, RegroupView)                \
  PHASE(lift_passages, RegroupView)               \
  PHASE(gather_by_rank<float>, GatherView<float>) \
  PHASE(scalar::count_distance, FollowingView)    \
  PHASE(take_slot, RegroupView)                   \
  PHASE(flag_road_start, TrafficView)             \
  PHASE(arrange_road, TrafficView)                \
  PHASE(notice_people, TrafficView)               \
  PHASE(grant_passages, TrafficView)              \
  PHASE(look_ahead, TrafficView)                  \
  PHASE(show_body, TrafficView)                   \
  PHASE(forget_crossing, MeetingView)             \
  PHASE(forget_verge, MeetingView)                \
  PHASE(note_wait, TrafficView)                   \
  PHASE(lend_seniority, TrafficView)              \
  PHASE(break_deadlock, TrafficView)              \
  PHASE(seek_gap, TrafficView)                    \
  PHASE(flag_departure, TrafficView)              \
  PHASE(pull_out, TrafficView)                    \
  PHASE(scalar::follow_leader, FollowingView)
