#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

#include "network/agents.hpp"
#include "network/faults.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"
#include "network/network.hpp"

namespace boulevard {

/// The deepest that a vehicle reaches into one walkway where it must not.
struct Intrusion {
  Vec2 at;
  double depth_m = 0;
  std::string cause;
  TurnId turn = {};
  float front_m = 0;  ///< Along `turn`.
  float vehicle_m = 0;
};

/// Drives a lorry and a car along every lane and turn in small steps, and finds where they touch a walkway
/// unannounced. It shares none of the compiler's shortcuts.
class SafetyCheck {
 public:
  /// A person's centre stays this far inside the surface, so a shallower touch harms nobody.
  static constexpr double kToleranceM = kPersonRadiusM;

  explicit SafetyCheck(const Network& network) : network_(network) {
    std::vector<Box> boxes;
    for (uint32_t k = 0; k < network.walkways.count(); ++k) {
      const Path& path = network.walkways[k].path;
      const auto line = network.points[path.points];
      for (uint32_t i = 1; i < line.size(); ++i) {
        pieces_.push_back({to_vec2(line[i - 1].at), to_vec2(line[i].at), k, line[i - 1].level});
        boxes.push_back(box_of(pieces_.back().a, pieces_.back().b).grown(path.width_m / 2));
      }
    }
    grid_ = BoxGrid(boxes, 16);
  }

  /// By walkway.
  std::map<uint32_t, Intrusion> run() {
    run({kLargestLorry});
    return run({kLargestCar});
  }

  std::map<uint32_t, Intrusion> run(Driven driven) {
    overhang_m_ = driven.overhang_m;
    for (const Lane& lane : network_.lanes) {
      if ((lane.modes & driven.modes) != 0) drive_lane(lane, driven.size);
    }
    for (const Turn& turn : network_.turns) {
      if ((turn.modes & driven.modes) != 0) drive_turn(turn, driven.size);
    }
    return found_;
  }

 private:
  static constexpr float kStepM = 0.7F;

  struct Piece {
    Vec2 a, b;
    uint32_t walkway;
    int8_t level;
  };
  struct Body {
    Vec2 centre, heading;
    BodySize size;
    int8_t level;
    const Turn* turn;
    float front_m;

    Vec2 local(Vec2 point) const { return {dot(point - centre, heading), cross(heading, point - centre)}; }
    std::array<Vec2, 4> corners() const {
      const Vec2 ahead = heading * (size.length_m / 2.0);
      const Vec2 aside = left_of(heading) * (size.width_m / 2.0);
      return {centre + ahead + aside, centre - ahead + aside, centre - ahead - aside, centre + ahead - aside};
    }
    double distance_m(Vec2 point) const {
      const Vec2 p = local(point);
      return length(Vec2{std::max(0.0, std::fabs(p.x) - size.length_m / 2),
                         std::max(0.0, std::fabs(p.y) - size.width_m / 2)});
    }
    double distance_m(Vec2 a, Vec2 b) const {
      const std::array<Vec2, 4> ring = corners();
      if (pieces_meet(a, b, ring[0], ring[2]) || pieces_meet(a, b, ring[1], ring[3])) return 0;
      double least_m = std::min(distance_m(a), distance_m(b));
      for (const Vec2 corner : ring)
        least_m = std::min(least_m, distance(corner, nearest_on_piece(a, b, corner)));
      return least_m;
    }
  };

  PathSample on_lane(const Lane& lane, float along_m) const {
    return sample(network_.points[network_.roads[lane.road].path.points], along_m, lane.left_m);
  }

  void drive_lane(const Lane& lane, BodySize size) {
    const float room_m = network_.roads[lane.road].path.length_m - size.length_m;
    for (int k = 0; static_cast<float>(k) * kStepM <= room_m; ++k) {
      const float rear_m = static_cast<float>(k) * kStepM;
      pose(on_lane(lane, rear_m + overhang_m_), on_lane(lane, rear_m + size.length_m - overhang_m_), size,
           nullptr, 0);
    }
  }

  void drive_turn(const Turn& turn, BodySize size) {
    const Lane& from = network_.lanes[turn.from];
    const Lane& to = network_.lanes[turn.to];
    const float in_m = network_.roads[from.road].path.length_m;
    const auto place = [&](float along_m) {
      if (along_m < 0) return on_lane(from, in_m + along_m);
      if (along_m > turn.path.length_m) return on_lane(to, along_m - turn.path.length_m);
      return sample(network_.points[turn.path.points], along_m);
    };
    const float first_m = std::max(0.01F, size.length_m - in_m);
    const float last_m = turn.path.length_m + std::min(size.length_m, network_.roads[to.road].path.length_m);
    for (int k = 0; first_m + static_cast<float>(k) * kStepM < last_m; ++k) {
      const float front_m = first_m + static_cast<float>(k) * kStepM;
      pose(place(front_m - size.length_m + overhang_m_), place(front_m - overhang_m_), size, &turn, front_m);
    }
  }

  void pose(const PathSample& rear, const PathSample& front, BodySize size, const Turn* turn, float front_m) {
    const Body body = {lerp(to_vec2(rear.at), to_vec2(front.at), 0.5),
                       unit(to_vec2(front.at) - to_vec2(rear.at)),
                       size,
                       front.level,
                       turn,
                       front_m};
    Box box;
    for (const Vec2 corner : body.corners()) box.add(corner);
    grid_.near(box, [&](uint32_t k) {
      const Piece& piece = pieces_[k];
      if (piece.level != body.level) return;
      const Walkway& walkway = network_.walkways[piece.walkway];
      const double depth_m = walkway.path.width_m / 2 - body.distance_m(piece.a, piece.b);
      if (depth_m <= kToleranceM) return;
      if (walkway.crossing) return check_crossing(body, piece.walkway);
      note(body, piece.walkway,
           {nearest_on_piece(piece.a, piece.b, body.centre), depth_m, turn != nullptr ? "turn" : "lane"});
    });
  }

  /// Tries people all over a crossing: those that the body covers must be in a slice that its turn announces.
  void check_crossing(const Body& body, uint32_t index) {
    const Walkway& walkway = network_.walkways[index];
    const Crossing& crossing = network_.crossings[walkway.crossing];
    uint32_t announced = 0;
    for (const CrossingConflict& conflict :
         network_.crossing_conflicts[body.turn != nullptr ? body.turn->crossings : Range{}]) {
      if (conflict.crossing == walkway.crossing && body.front_m >= conflict.enter_m &&
          body.front_m - body.size.length_m <= conflict.leave_m)
        announced = conflict.slices;
    }
    const auto line = network_.points[walkway.path.points];
    const Vec2 start = to_vec2(line.front().at);
    const Vec2 direction = unit(to_vec2(line.back().at) - start);
    const double half_m = walkway.path.width_m / 2 - kToleranceM;
    for (int k = 0; k * 0.25 < walkway.path.length_m + 2 * half_m; ++k) {
      const double along_m = k * 0.25 - half_m;
      const double beyond_m = std::max({0.0, -along_m, along_m - walkway.path.length_m});
      const Vec2 aside = left_of(direction) * std::sqrt(std::max(0.0, half_m * half_m - beyond_m * beyond_m));
      const Vec2 middle = start + direction * along_m;
      const uint32_t slice =
          slices_between(crossing, static_cast<float>(along_m), static_cast<float>(along_m));
      if ((slice & announced) == 0 && body.distance_m(middle - aside, middle + aside) == 0)
        return note(body, index,
                    {middle, 1,
                     slice == 0             ? "kerb"
                     : body.turn != nullptr ? "unannounced turn"
                                            : "lane over crossing"});
    }
  }

  void note(const Body& body, uint32_t walkway, Intrusion intrusion) {
    if (body.turn != nullptr)
      intrusion.turn = TurnId(static_cast<uint64_t>(body.turn - network_.turns.data()));
    intrusion.front_m = body.front_m;
    intrusion.vehicle_m = body.size.length_m;
    if (intrusion.depth_m > found_[walkway].depth_m) found_[walkway] = intrusion;
  }

  const Network& network_;
  std::vector<Piece> pieces_;
  BoxGrid grid_;
  float overhang_m_ = 0;
  std::map<uint32_t, Intrusion> found_;
};

}  // namespace boulevard
