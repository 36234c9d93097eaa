#pragma once

#include "motion/crowd/search.hpp"

/// How people keep clear of vehicles. Each vehicle finds the people near it and adds to their alarms.
namespace boulevard::crowd {

inline constexpr float kFleeMS = 3.5F;

BOULEVARD_PORTABLE Alarm& alarm_for(const View& view, uint32_t slot) {
  raise_flag(view.alarmed[slot]);
  raise_flag(view.attends[slot]);
  return view.alarms[slot];
}

BOULEVARD_PORTABLE void raise_alarm(Alarm& alarm, Alarm::Flag flag, Vec2f velocity) {
  atomic_or(alarm.flags, uint32_t{flag});
  atomic_add(alarm.x_mm, static_cast<int32_t>(velocity.x * 1000));
  atomic_add(alarm.y_mm, static_cast<int32_t>(velocity.y * 1000));
}

constexpr Vec2f asked_velocity(const Alarm& alarm) {
  return Vec2f{static_cast<float>(alarm.x_mm), static_cast<float>(alarm.y_mm)} * 0.001F;
}

/// Tells those on a crossing of a vehicle that stands across their way.
BOULEVARD_PORTABLE void obstruct_people(const View& view, const VehicleBody& vehicle) {
  constexpr float kNoticeM = 7.0F;  // Farther than any claim reaches.
  visit_people(view, vehicle.centre, {kNoticeM, kNoticeM}, [&](uint32_t other) {
    const Body& body = view.bodies[other];
    if (body.errand != Errand::kOnCrossing || body.cruise_beats > 0 || body.level != vehicle.level)
      return true;
    const Piece& piece = view.minds[other].piece;
    if (dot(piece.direction, vehicle.centre - body.at) < -vehicle.size.width_m) return true;
    const float across = cross(piece.direction, vehicle.heading);
    const float side = across > 0 ? -1.0F : 1.0F;
    const float centre_m = side * cross(piece.direction, vehicle.centre - piece.to);
    const float half_m = (vehicle.size.length_m * std::fabs(across) +
                          vehicle.size.width_m * std::fabs(dot(piece.direction, vehicle.heading))) /
                         2;
    if (std::fabs(centre_m) - half_m > piece.half_m) return true;
    Alarm& alarm = alarm_for(view, other);
    atomic_add(alarm.obstacles, 1);
    atomic_add(alarm.side, static_cast<int32_t>(side));
    atomic_add(alarm.rear_mm, static_cast<int32_t>((centre_m + half_m) * 1000));
    return true;
  });
}

/// People edge away from the strip that a vehicle is about to sweep, or run if it has left the road.
BOULEVARD_PORTABLE void scare_people(const View& view, const VehicleBody& vehicle, float speed_m_s) {
  constexpr float kShyS = 0.8F;
  constexpr float kShyM = 1.0F;
  constexpr float kShyMS = 0.7F;
  constexpr float kFleeS = 2.5F;
  constexpr float kFleeM = 1.0F;

  const Vec2f course = vehicle.velocity / speed_m_s;
  const float sweep_m = speed_m_s * (vehicle.off_road ? kFleeS : kShyS);
  const Point middle = vehicle.centre + course * (sweep_m / 2);
  const float margin_m = vehicle.off_road ? kFleeM : kShyM;
  const float half_length_m = (vehicle.size.length_m + sweep_m) / 2;
  // One that skids is wider across its course.
  const float half_width_m =
      (vehicle.size.width_m + vehicle.size.length_m * std::fabs(cross(course, vehicle.heading))) / 2;
  const float pad_m = half_width_m + margin_m + 0.5F;
  const Vec2f box = {std::fabs(course.x) * half_length_m + pad_m,
                     std::fabs(course.y) * half_length_m + pad_m};

  visit_people(view, middle, box, [&](uint32_t other) {
    const Body& body = view.bodies[other];
    const Vec2f offset = body.at - middle;
    const float left_m = cross(course, offset);
    const float gap_m = maths::max(std::fabs(left_m) - half_width_m, 0.0F);
    if (gap_m > margin_m || std::fabs(dot(course, offset)) > half_length_m || body.level != vehicle.level)
      return true;
    const Vec2f away = left_of(course) * (left_m < 0 ? -1.0F : 1.0F);
    if (vehicle.off_road) {
      raise_alarm(alarm_for(view, other), Alarm::kFlee, away * kFleeMS);
    } else if (gap_m > 0) {  // Anyone straight ahead is someone that it will turn away from or stop for.
      raise_alarm(alarm_for(view, other), Alarm::kShy, away * (kShyMS * (1 - gap_m / kShyM)));
    }
    return true;
  });
}

/// Those who are about to walk into a driveway that is in use stop short of it. Those in it walk on.
BOULEVARD_PORTABLE void halt_people(const View& view, const VehicleBody& strip) {
  constexpr float kHaltWithinM = 2.0F;
  const float reach_m = strip.size.length_m / 2 + strip.size.width_m / 2 + kHaltWithinM;
  visit_people(view, strip.centre, {reach_m, reach_m}, [&](uint32_t other) {
    const Body& body = view.bodies[other];
    const Vec2f offset = body.at - strip.centre;
    const float left_m = cross(strip.heading, offset);
    const float gap_m = std::fabs(left_m) - strip.size.width_m / 2;
    const bool approaches = cross(strip.heading, body.facing()) * left_m < 0;
    if (gap_m > 0 && gap_m < kHaltWithinM && approaches && body.level == strip.level &&
        std::fabs(dot(strip.heading, offset)) < strip.size.length_m / 2 &&
        body.errand != Errand::kOnCrossing) {
      raise_alarm(alarm_for(view, other), Alarm::kHalt, {});
    }
    return true;
  });
}

/// By vehicle.
BOULEVARD_PORTABLE void key_vehicle(const View& view, uint32_t i) {
  view.words[i] = keyed(strip_key(view.vehicles[i].centre) / kStripKeys, i);
}

/// Asks for a strip that later vehicles will search, and for the people around a nearer one.
BOULEVARD_PORTABLE void forewarn_alarms(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 4;
  constexpr uint32_t kMostRanks = 512;
  constexpr float kMostlyWithinM = 4;
  if (!kPrefetches || k + 3 * kAhead >= view.words.size()) return;
  const uint32_t strip = key_of(view.words[k + 3 * kAhead]);
  if (strip != key_of(view.words[k + 3 * kAhead - 1])) {
    const Band band = view.strips[(strip + 1) % kStrips];
    const uint32_t end = maths::min(maths::min(band.end, band.first + kMostRanks), view.order.size());
    for (uint32_t rank = band.first; rank < end; rank += 16) {
      prefetch_lines<2>(&view.order[rank]);
      prefetch_lines(view.ranks.y + rank);
    }
  }
  const VehicleBody& vehicle = view.vehicles[index_of(view.words[k + kAhead])];
  uint32_t asked = 0;
  visit_people(view, vehicle.centre + vehicle.velocity * 0.4F, {kMostlyWithinM, kMostlyWithinM},
               [&](uint32_t slot) {
                 prefetch(view.bodies[slot]);
                 return ++asked < kMostNeighbours;
               });
}

/// By vehicle, in order of strip.
BOULEVARD_PORTABLE void alarm_people(const View& view, uint32_t k) {
  constexpr float kStandingBelowMS = 0.2F;
  constexpr float kFrighteningMS = 1.0F;
  forewarn_alarms(view, k);
  const VehicleBody& vehicle = view.vehicles[index_of(view.words[k])];
  if (vehicle.driveway) return halt_people(view, vehicle);
  const float speed_m_s = length(vehicle.velocity);
  if (speed_m_s < kStandingBelowMS) obstruct_people(view, vehicle);
  if (speed_m_s > kFrighteningMS) scare_people(view, vehicle, speed_m_s);
}

}  // namespace boulevard::crowd
