#pragma once

#include "motion/crowd/vehicles.hpp"
#include "motion/crowd/walls.hpp"

/// The end of a beat: gives a row to each walker who is not cruising, and fills it.
namespace boulevard::crowd {

/// Rows are grouped by these, so that the lanes of a vector have about as many neighbours as each other.
enum class Company : uint8_t { kCrowd, kFew, kNobody, kCruising };

BOULEVARD_PORTABLE Company company_of(const View& view, uint32_t i) {
  const Body& body = view.bodies[i];
  const bool may_cross =
      body.rests() && view.meeting.crossings[view.waits[body.mind].crossing].gate == Gate::kOpen;
  const bool attends =
      body.cruise_beats == 0 || may_cross || (!view.alarms.empty() && view.alarms[i].flags != 0);
  const auto alone = attends ? Company::kNobody : Company::kCruising;
  const auto with_others = body.neighbours > 1 ? Company::kCrowd : Company::kFew;
  return body.neighbours > 0 ? with_others : alone;
}

/// By body.
BOULEVARD_PORTABLE void flag_attentive(const View& view, uint32_t i) {
  view.flags[i] = company_of(view, i) == Company::kCruising ? 0 : 1;
}

/// Within a company, rows follow the minds' order, so that those are read from one end of memory to the
/// other.
constexpr uint32_t company_key(Company company, uint32_t mind) {
  constexpr uint32_t kMindBits = 20;  // With the company, two passes of the sort.
  constexpr uint32_t kMindsTogether = 16;
  return static_cast<uint32_t>(company) << kMindBits | mind / kMindsTogether % (1U << kMindBits);
}

/// By body that is to get a row.
BOULEVARD_PORTABLE void key_by_company(const View& view, uint32_t k) {
  constexpr uint32_t kFewMinds = 4096;  // These stay in the cache in any order.
  const uint32_t i = view.picked[k];
  view.words[k] =
      keyed(company_key(company_of(view, i), view.minds.size() < kFewMinds ? 0 : view.bodies[i].mind), i);
}

/// By row.
BOULEVARD_PORTABLE void assign_row(const View& view, uint32_t n) {
  view.body_of[n] = index_of(view.words[n]);
  view.row_of[index_of(view.words[n])] = row_at(n);
}

/// What a walker makes of those around it.
struct Surroundings {
  bool oncoming = false;
  bool queue_ahead = false;
  float queue_faces_left = 0;  ///< Summed over those who queue ahead.
  uint32_t people = 0;
};

/// Fills the columns about a row's neighbours.
BOULEVARD_PORTABLE Surroundings list_neighbours(const View& view, uint32_t row, uint32_t i,
                                                const Mind& mind) {
  constexpr float kPerRadius2 = 1 / (kDensityRadiusM * kDensityRadiusM);
  const Body& body = view.bodies[i];
  constexpr uint32_t kSpacingOf = 4;
  float closeness = 0;
  float spacing_m = 0;
  int32_t companions = 0;
  float best_gain = 0;
  uint32_t trader = row;
  Surroundings around;
  around.people = body.neighbours;
  for (uint32_t k = 0; k < body.neighbours; ++k) {
    const uint32_t other = view.neighbours[i * kMostNeighbours + k];
    const Body& neighbour = view.bodies[other];
    const Vec2f offset = view.spots[other] - view.spots[i];
    closeness += maths::max(0.0F, 1 - dot(offset, offset) * kPerRadius2);
    if (k < kSpacingOf && body.neighbours >= kSpacingOf) spacing_m += length(offset) / kSpacingOf;
    if (neighbour.queues && dot(offset, body.facing()) > 0) {
      around.queue_ahead = true;
      around.queue_faces_left += cross(mind.piece.direction, neighbour.facing());
    }
    const float gain = gain_by_trading(view, body, neighbour);
    if (gain > best_gain) {
      best_gain = gain;
      trader = view.row_of[other];
      view.rows.real(kTradeBias)[row] = trade_bias(view, body, neighbour);
    }
    around.oncoming |= dot(neighbour.facing(), mind.piece.direction) < -0.3F;
    if (mind.group && view.minds[neighbour.mind].group == mind.group) companions |= 1 << k;
    view.rows.whole(kNeighbour + k)[row] = static_cast<int32_t>(view.row_of[other]);
  }
  view.rows.whole(kNeighbourCount)[row] = body.neighbours;
  view.rows.whole(kTrader)[row] = static_cast<int32_t>(trader);
  view.rows.whole(kCompanions)[row] = companions;
  view.rows.real(kSpacing)[row] = body.neighbours < kSpacingOf ? kSightM : spacing_m;
  view.rows.real(kDensity)[row] = closeness * static_cast<float>(2 / maths::kPi) * kPerRadius2;
  return around;
}

/// The line that a walker must hold whoever is near, if there is one.
BOULEVARD_PORTABLE void keep_line(const View& view, const Mind& mind, const Bearings& here,
                                  const Surroundings& around, Goal& goal) {
  constexpr float kNarrowHalfM = 0.55F;  // No room for three abreast.
  const Piece& piece = mind.piece;
  const float edge_m = piece.half_m - 0.03F;
  if (here.depth_m < -0.05F && std::fabs(here.left_m) > piece.half_m) {
    hold_line(piece, here, 0, goal);
  } else if (std::fabs(around.queue_faces_left) > 1.5F && !is_bound_for_kerb(mind)) {
    // Behind those who wait at the kerb.
    goal.direction = unit(goal.direction +
                          left_of(piece.direction) *
                              ((around.queue_faces_left > 0 ? -edge_m - here.left_m : edge_m - here.left_m) /
                               (2 * piece.half_m)));
  } else if (around.oncoming &&
             maths::min(piece.half_m, here.ahead_m > -3 ? mind.next.half_m : piece.half_m) < kNarrowHalfM) {
    hold_line(piece, here, -rightward(view) * edge_m, goal);
  } else if (mind.group && around.people < kMostNeighbours) {
    hold_line(piece, here, liked_left_m(view, mind, piece.half_m), goal);
  } else if (piece.kind == WalkwayKind::kVerge) {
    const bool on_left = view.network.walkways[piece.step.walkway()].side == Side::kLeft;
    hold_line(piece, here, (on_left == piece.step.backward() ? -0.7F : 0.7F) * edge_m, goal);
  } else if (around.people < kMostNeighbours / 2 && piece.half_m > 2 * kShyOfWallM && here.ahead_m < -2 &&
             std::fabs(here.left_m) > piece.half_m - kShyOfWallM / 2) {
    hold_line(piece, here, (here.left_m < 0 ? -1.0F : 1.0F) * (piece.half_m - kShyOfWallM), goal);
  }
}

/// How many whole beats after this one a walker who is alone and up to speed can go straight on.
BOULEVARD_PORTABLE uint8_t beats_to_cruise(const Goal& goal, Vec2f velocity) {
  constexpr float kSettledMS = 0.2F;
  const Vec2f error = goal.direction * goal.speed_m_s - velocity;
  if (goal.straight_m <= 0 || dot(error, error) > kSettledMS * kSettledMS) return 0;
  return static_cast<uint8_t>(maths::clamp(goal.straight_m / (goal.speed_m_s * kBeatS) - 0.5F, 0.0F, 255.0F));
}

/// Adds what the vehicles ask to a goal, or drops the goal to run.
BOULEVARD_PORTABLE void heed_alarm(const Alarm& alarm, Body& body, Goal& goal) {
  constexpr float kJumpShare = 0.6F;  // Of the full speed of flight, reached at once.
  constexpr float kLeastShyMS = 0.5F;
  const Vec2f asked = asked_velocity(alarm);
  if ((alarm.flags & Alarm::kFlee) != 0) {
    goal = {unit(asked), maths::min(length(asked), kFleeMS), 0};
    body.velocity = lerp(body.velocity, goal.direction * goal.speed_m_s, kJumpShare);
    return;
  }
  const Vec2f wish = goal.direction * goal.speed_m_s + asked;
  goal = {unit(wish), maths::min(length(wish), maths::max(goal.speed_m_s, kLeastShyMS)), 0};
}

/// By row.
[[gnu::flatten]] BOULEVARD_PORTABLE void fill_row(const View& view, uint32_t n) {
  prefetch_ahead(view, n);
  const uint32_t row = row_at(n);
  const Rows& rows = view.rows;
  const uint32_t i = view.body_of[n];
  Body& body = view.bodies[i];
  Mind& mind = view.minds[body.mind];
  const uint32_t alarms = view.alarms.empty() ? 0 : view.alarms[i].flags;
  const Bearings here = bearings_on(mind.piece, body.at);

  const Surroundings around = list_neighbours(view, row, i, mind);
  mind.at = body.at;
  mind.jostled = body.neighbours > 0;
  Goal goal = goal_on_way(view, mind, body.at, here, body.neighbours == 0);
  keep_line(view, mind, here, around, goal);
  if (mind.group) goal.speed_m_s *= pace_to_keep_together(view, mind);
  // Those in the road close up to the queue for the next kerb.
  const bool joins_queue =
      around.queue_ahead && is_bound_for_kerb(mind) && (mind.claim.held || mind.claim.from_m <= 0);
  const bool waits = heed_crossing(view, mind, body, goal) || joins_queue;
  const WayRound way = find_way_round(mind, here);
  if (way.side != 0) goal = goal_round(way, mind, here);
  if (alarms != 0) heed_alarm(view.alarms[i], body, goal);

  body.in_row = true;
  body.cruise_beats = body.neighbours == 0 ? beats_to_cruise(goal, body.velocity) : 0;
  if (body.neighbours == 0 && goal.speed_m_s == 0 && may_rest(view, mind, body)) body.cruise_beats = 1;
  if (body.cruise_beats > 0) body.velocity = goal.direction * goal.speed_m_s;

  rows.set(kPlaceX, row, body.at);
  rows.set(kVelocityX, row, body.velocity);
  rows.set(kWishX, row, goal.direction);
  rows.real(kWishSpeed)[row] = goal.speed_m_s;
  rows.real(kStandOff)[row] =
      waits && (body.cruise_beats == 0 || goal.speed_m_s == 0) ? kQueueStandOffM : kStandOffM;
  set_walls(rows, row, mind, here, body.at);
  if ((alarms & Alarm::kFlee) != 0) {
    open_for_flight(view, row, mind.piece, here);
  } else if (way.side != 0) {
    wall_way_round(rows, row, mind.piece, here, way);
  }
}

}  // namespace boulevard::crowd
