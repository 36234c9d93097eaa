#include "motion/carry/seat.hpp"

#include <algorithm>

#include "motion/traffic/pose.hpp"
#include "network/edits/ways_out.hpp"
#include "network/road_finder.hpp"

namespace boulevard::carry {
namespace {

/// One that waits may be left this far over a stop line that has moved back, rather than be let through.
constexpr float kOverLineM = 3;
/// One that would have to brake harder for a stop line that is new to it is let through.
constexpr float kSurprisedMs2 = 6;
constexpr float kOtherTurnM = 1;  ///< Counts against a turn that is not the counterpart of its own.

// A seat is good if the body need hardly turn or slide to fit it, and possible if it faces the right way.
constexpr float kGoodHeading = 0.85F;
constexpr float kGoodAsideInTurnM = 2.5F;
constexpr float kGoodResidueM = 1;
constexpr float kPossibleAsideM = 6;

class SeatFinder {
 public:
  SeatFinder(const TrafficView& t, uint32_t slot, const Remap& remap)
      : t_(t), slot_(slot), vehicle_(t.vehicles[slot]), remap_(remap), net_(remap.after()) {}

  Seat find() const {
    Seat seat = is_unmoved() ? same_seat() : nearest_seat();
    if (!seat.lane) return seat;
    look_ahead(seat);
    if (would_be_trapped(seat)) seat.fit = Fit::kImpossible;
    return seat;
  }

 private:
  const Passage& held(uint32_t k) const { return t_.passage(slot_, k); }
  Point old_point(float ahead_m) const { return path_point(t_, slot_, ahead_m, vehicle_.left_m).at; }
  const Road& road_of(LaneId lane) const { return net_.roads[net_.lanes[lane].road]; }

  /// Whether the edit leaves no way at all out of the road that it is bound for, and it is not to end there.
  bool would_be_trapped(const Seat& seat) const {
    const RoadId road = net_.lanes[seat.passages.empty() ? seat.lane : seat.passages.back().exit].road;
    if (runs_on_rails(vehicle_.kind) || !is_sink(net_, road) ||
        is_sink(remap_.before(), t_.net.lanes[vehicle_.booked].road)) {
      return false;
    }
    const Journey& journey = t_.journeys[slot_];
    const RoadId goal = remap_.place(journey.goal, journey.end_m).road;
    const bool ends_there = goal == road || (goal && is_sink(net_, goal) && leads_on(net_.roads[road]));
    return !ends_there || journey.berthing != Berthing::kNone ||
           (is_transit(vehicle_.kind) && !leads_on(net_.roads[road]));
  }

  static bool leads_on(const Road& road) { return road.leaves_map || road.movements.count > 0; }

  bool is_unmoved() const {
    for (uint32_t k = 0; k < vehicle_.entered; ++k) {
      if (!remap_.is_unmoved(held(k).turn) || !remap_.is_unmoved(held(k).from) ||
          !remap_.is_unmoved(held(k).exit))
        return false;
    }
    return remap_.is_unmoved(vehicle_.lane);
  }

  Seat same_seat() const {
    Seat seat = {remap_(vehicle_.lane), vehicle_.along_m, vehicle_.left_m, {}, vehicle_.entered, true};
    for (uint32_t k = 0; k < vehicle_.entered; ++k)
      seat.passages.push_back(passage_on(remap_(held(k).turn), held(k).front_m));
    return seat;
  }

  /// It keeps the standing that it had on the turn's counterpart, or else in its junction.
  Passage passage_on(TurnId turn, float front_m) const {
    Passage passage;
    passage.claim = Claim::kGranted;
    passage.since = kNoIndex;
    for (uint32_t k = 0; k < vehicle_.held; ++k) {
      if (remap_(held(k).turn) == turn) {
        passage = held(k);
        break;
      }
      if (remap_(held(k).junction) == net_.turns[turn].junction) passage.since = held(k).since;
    }
    aim_passage(net_, turn, passage);
    passage.front_m = front_m;
    passage.landed = front_m >= passage.length_m;
    if (passage.landed) passage.claim = Claim::kGranted;
    return passage;
  }

  float handicap_m(TurnId turn) const {
    for (uint32_t k = 0; k < vehicle_.held; ++k) {
      if (remap_(held(k).turn) == turn) return 0;
    }
    return (net_.turns[turn].modes & mode_of(vehicle_.kind)) != 0 ? kOtherTurnM : 1.5F * kOtherTurnM;
  }

  /// How far a place on a turn is from where the vehicle's old path is, that far from its front.
  float miss_m(const Turn& turn, float on_turn_m, float front_m) const {
    return length(sample(net_.line(turn.path), on_turn_m).at - old_point(on_turn_m - front_m));
  }

  /// Adds the turns that its tail is still in. `front_m` is measured along `lane`.
  void add_tail(Seat& seat, LaneId lane, float front_m) const {
    while (front_m < vehicle_.traits.length_m && seat.passages.size() + 1 < kMostPassages) {
      TurnId best;
      float least_m = kFarM;
      for (const TurnId id : net_.junctions[road_of(lane).from].turns) {
        const Turn& turn = net_.turns[id];
        if (turn.to != lane) continue;
        const float on_turn_m = front_m + turn.path.length_m;
        const float off_m =
            handicap_m(id) + miss_m(turn, maths::max(on_turn_m - vehicle_.traits.length_m, 0.0F), on_turn_m);
        best = off_m < least_m ? id : best;
        least_m = maths::min(least_m, off_m);
      }
      if (!best) break;
      front_m += net_.turns[best].path.length_m;
      seat.passages.insert(seat.passages.begin(), passage_on(best, front_m));
      lane = net_.turns[best].from;
      front_m += road_of(lane).path.length_m;
    }
    seat.entered = static_cast<uint32_t>(seat.passages.size());
  }

  PathSample new_point(const Seat& seat, float ahead_m, float left_m) const {
    LaneId lane = seat.lane;
    float along_m = seat.along_m + ahead_m;
    for (const Passage& passage : seat.passages) {
      const float on_turn_m = passage.front_m + ahead_m;
      if (on_turn_m > passage.length_m) continue;
      if (on_turn_m >= 0) return sample(net_.line(net_.turns[passage.turn].path), on_turn_m, left_m);
      lane = passage.from;
      along_m = road_of(lane).path.length_m + on_turn_m;
      break;
    }
    return sample(net_.line(road_of(lane).path), along_m, net_.lanes[lane].left_m + left_m);
  }

  /// Sets the offset and the fit of a seat, and gives how far the body is from it.
  float settle(Seat& seat) const {
    const float length_m = maths::min(vehicle_.traits.length_m, kLargestLorry.length_m);
    const Point front = old_point(0);
    const Point rear = old_point(-length_m);
    const PathSample new_front = new_point(seat, 0, 0);
    const PathSample new_rear = new_point(seat, -length_m, 0);
    seat.left_m =
        (cross(new_front.direction, front - new_front.at) + cross(new_rear.direction, rear - new_rear.at)) /
        2;
    const Vec2f front_error = new_point(seat, 0, seat.left_m).at - front;
    const Vec2f rear_error = new_point(seat, -length_m, seat.left_m).at - rear;
    const float heading = dot(unit(front - rear), unit(front - rear + front_error - rear_error));
    const float aside_m = seat.along_m < 0 ? std::fabs(seat.left_m - vehicle_.left_m) : 0;
    const bool is_good = heading > kGoodHeading && aside_m < kGoodAsideInTurnM &&
                         length(front_error + rear_error) < 2 * kGoodResidueM &&
                         !(t_.journeys[slot_].manoeuvres() && seat.along_m < 0);
    seat.fit = is_good                                    ? Fit::kGood
               : heading > 0 && aside_m < kPossibleAsideM ? Fit::kAwkward
                                                          : Fit::kImpossible;
    return length(new_front.at - front) + length(new_rear.at - rear) + 2 * length(front_error - rear_error);
  }

  /// The counterparts of the lane that its front is on, or of those on either side of its turn.
  std::vector<LaneId> own_lanes() const {
    std::vector<LaneId> lanes;
    const auto add = [&](LaneId old, float along_m) {
      const LaneId lane = remap_.lane_on(old, remap_.place(t_.net.lanes[old].road, along_m).road);
      if (lane && std::count(lanes.begin(), lanes.end(), lane) == 0) lanes.push_back(lane);
    };
    add(vehicle_.lane, maths::max(vehicle_.along_m, 0.0F));
    add(vehicle_.lane, maths::max(vehicle_.rear_m(), 0.0F));
    if (vehicle_.along_m < 0 && vehicle_.entered > 0) {
      const LaneId from = held(vehicle_.entered - 1U).from;
      add(from, t_.road_of(from).path.length_m);
    }
    return lanes;
  }

  Seat nearest_seat() const {
    Seat best;
    best.fit = Fit::kImpossible;
    float least_m = kFarM;
    const auto weigh = [&](Seat seat, LaneId tail_lane, float tail_front_m, float extra_m) {
      add_tail(seat, tail_lane, tail_front_m);
      const float off_m = settle(seat) + extra_m;
      if (seat.fit == Fit::kImpossible || off_m >= least_m) return;
      least_m = off_m;
      best = std::move(seat);
    };
    const Point front = old_point(0);
    const auto try_turn = [&](TurnId id) {
      const Turn& turn = net_.turns[id];
      const float front_m = place_beside(net_.line(turn.path), front).along_m;
      if (front_m <= 0 || front_m >= turn.path.length_m) return;
      weigh({turn.to, front_m - turn.path.length_m, 0, {passage_on(id, front_m)}}, turn.from,
            front_m + road_of(turn.from).path.length_m,
            handicap_m(id) + 0.2F * miss_m(turn, turn.path.length_m, front_m));
    };
    const bool may_wait = vehicle_.along_m >= 0 && !vehicle_.passes();
    for (const LaneId lane : own_lanes()) {
      const Road& road = road_of(lane);
      const float along_m = place_beside(net_.line(road.path), front).along_m;
      // The margins cover the sliver by which a turn and a lane may both miss a point beside their joint.
      if (along_m > -0.5F && along_m < road.path.length_m + (may_wait ? kOverLineM : 0.5F))
        weigh({lane, maths::max(along_m, 0.0F), 0, {}}, lane, maths::max(along_m, 0.0F), 0);
      for (const TurnId id : net_.lanes[lane].turns) try_turn(id);
      for (const TurnId id : net_.junctions[road.from].turns) {
        if (net_.turns[id].to == lane) try_turn(id);
      }
    }
    return best;
  }

  /// The turn that it holds from a lane's end, if that is still there.
  TurnId held_turn_from(LaneId lane) const {
    for (uint32_t k = 0; k < vehicle_.held; ++k) {
      const TurnId turn = held(k).landed ? TurnId() : remap_(held(k).turn);
      if (turn && net_.turns[turn].from == lane) return turn;
    }
    return {};
  }

  TurnId likeliest_turn(LaneId lane, float to_line_m) const {
    TurnId best;
    float least_m = kFarM;
    for (const TurnId id : net_.lanes[lane].turns) {
      const Turn& turn = net_.turns[id];
      if ((turn.modes & (runs_on_rails(vehicle_.kind) ? kRail : kMotor | kLeaver)) == 0) continue;
      const float off_m = handicap_m(id) + miss_m(turn, turn.path.length_m, -to_line_m);
      best = off_m < least_m ? id : best;
      least_m = maths::min(least_m, off_m);
    }
    return best;
  }

  /// Adds the passages ahead: those that it held and may still use, and any that it cannot stop short of.
  void look_ahead(Seat& seat) const {
    const float speed_m_s = t_.following.speed_m_s[slot_];
    const float moved_m = t_.following.moved_m[slot_];
    LaneId lane = seat.lane;
    float to_line_m = road_of(lane).path.length_m - seat.along_m;
    while (seat.passages.size() < kMostPassages) {
      TurnId turn = held_turn_from(lane);
      const auto cannot_stop = [&](float brake_m_s2) {
        return speed_m_s > driving::kCrawlMs &&
               driving::stopping_m(speed_m_s, brake_m_s2) > to_line_m - moved_m;
      };
      if (turn) {
        const Movement& movement = net_.movements[net_.turns[turn].movement];
        const bool may_go = (movement.modes & mode_of(vehicle_.kind)) != 0 || movement.leads_out;
        if (!may_go && !cannot_stop(driving::kFirmMs2) && to_line_m > moved_m) return;
      } else {
        const bool meant_to_go_on = to_line_m < maths::min(vehicle_.to_line_m - 1, vehicle_.to_goal_m);
        if (!meant_to_go_on || !cannot_stop(kSurprisedMs2)) return;
        turn = likeliest_turn(lane, to_line_m);
        if (!turn) return;
      }
      seat.passages.push_back(passage_on(turn, -to_line_m));
      lane = net_.turns[turn].to;
      to_line_m += net_.turns[turn].path.length_m + road_of(lane).path.length_m;
    }
  }

  const TrafficView& t_;
  uint32_t slot_;
  const Vehicle& vehicle_;
  const Remap& remap_;
  const Network& net_;
};

}  // namespace

Seat find_seat(const TrafficView& t, uint32_t slot, const Remap& remap) {
  return SeatFinder(t, slot, remap).find();
}

bool is_sink(const Network& network, RoadId road) {
  return network.roads[road].part == kNoIndex && !way_out_of(network.view(), road);
}

void aim_passage(const Network& network, TurnId id, Passage& passage) {
  const Turn& turn = network.turns[id];
  const Movement& movement = network.movements[turn.movement];
  passage.turn = id;
  passage.junction = turn.junction;
  passage.from = turn.from;
  passage.exit = turn.to;
  passage.exit_road = movement.to;
  passage.length_m = turn.path.length_m;
  passage.speed_m_s = turn.speed_m_s;
  passage.waits_for = {};
  passage.must_stop = turn.must_stop;
  passage.has_first_rank = turn.rank == 0;
  passage.goes_straight = movement.bearing == Bearing::kThrough;
  passage.enters_ring = network.roads[movement.to].roundabout && !network.roads[movement.from].roundabout;
}

}  // namespace boulevard::carry
