#include <algorithm>

#include "network/geometry/profile.hpp"
#include "network/places/kerbs.hpp"
#include "network/road_finder.hpp"

namespace boulevard::siting {
namespace {

constexpr float kBaySliceM = 5.5F;
constexpr float kBayTaperM = 2.2F;

/// One sidewalk, while its bays are being found.
class BayCutter {
 public:
  BayCutter(const Network& network, const Ground& ground, WalkwayId id, const Kerb& kerb)
      : network_(network),
        ground_(ground),
        id_(id),
        walkway_(network.walkways[id]),
        line_(network.line(walkway_.path)),
        kerb_(kerb),
        outward_(walkway_.side == Side::kLeft ? 1 : -1) {}

  /// The sidewalk's new line; empty if it stays.
  Polyline run() {
    constexpr float kEndMarginM = 0.6F;
    const float room_m = walkway_.path.length_m - 2 * kEndMarginM;
    const auto slices = static_cast<uint32_t>(maths::max(room_m / kBaySliceM, 0.0F));
    const auto at_m = [&](uint32_t k) {
      return kEndMarginM + room_m * static_cast<float>(k) / static_cast<float>(slices);
    };
    uint32_t first = 0;
    for (uint32_t k = 0; slices > 1 && k <= slices; ++k) {
      if (k < slices && has_room(at_m(k), at_m(k + 1))) continue;
      if (k >= first + 2) add_bay(at_m(first), at_m(k));
      first = k + 1;
    }
    if (!moved_.empty()) keep_until(walkway_.path.length_m + 1, 0);
    return std::move(moved_);
  }

 private:
  bool has_room(float from_m, float to_m) const {
    constexpr float kLeastStraightness = 0.95F;
    const Street& street = network_.streets[walkway_.street];
    const PathSample from = sample(line_, from_m);
    const PathSample to = sample(line_, to_m);
    const PathSample middle = sample(line_, (from_m + to_m) / 2);
    if (from.level != 0 || to.level != 0 || dot(from.direction, to.direction) < kLeastStraightness)
      return false;
    const float half_m = walkway_.path.width_m / 2;
    const PathPlace beside = place_beside(network_.line(street.centre), middle.at);
    const float gap_m = beside.left_m * outward_ - half_m - street.centre.width_m / 2;
    if (beside.along_m < 0 || beside.along_m > street.centre.length_m || gap_m < -0.2F || gap_m > 1.5F)
      return false;
    const Patch moved = {to_vec2(middle.at + left_of(middle.direction) * (outward_ * kerb_.beyond_m)),
                         unit(to_vec2(to.at) - to_vec2(from.at)), (to_m - from_m) / 2, half_m};
    return ground_.is_clear(moved, kOtherStreetM, [&](const Strand& strand, uint32_t piece) -> double {
      if (strand.surface == kCarriageway)
        return room_from_carriageway(strand, piece, walkway_.street, kerb_, beside.along_m);
      if (strand.surface == kFootpath) return is_neighbour(strand.owner) ? -1 : strand.radius_m;
      return strand.radius_m + 0.15;
    });
  }

  /// It, or one that goes on from either of its ends.
  bool is_neighbour(uint32_t other) const {
    if (other == kNoIndex) return false;
    const Walkway& walkway = network_.walkways[other];
    return other == id_.index || walkway.from == walkway_.from || walkway.from == walkway_.to ||
           walkway.to == walkway_.from || walkway.to == walkway_.to;
  }

  void add(float along_m, float aside_m) {
    extend(moved_, to_vec2(sample(line_, along_m, outward_ * aside_m).at));
  }

  /// Adds the old points short of a place, moved aside. One that is very near a new point is left out.
  void keep_until(float along_m, float aside_m) {
    constexpr float kNearM = 0.5F;
    for (; next_ < line_.size() && line_[next_].along_m < along_m; ++next_) {
      const PathPoint& point = line_[next_];
      if (next_ == 0 || next_ + 1 == line_.size()) {
        moved_.push_back(to_vec2(point.at));
      } else if (point.along_m > added_m_ + kNearM && point.along_m < along_m - kNearM) {
        add(point.along_m, aside_m);
      }
    }
  }

  void add_bay(float from_m, float to_m) {
    const auto step = [&](float along_m, float before_m, float aside_m) {
      keep_until(along_m, before_m);
      add(along_m, aside_m);
      added_m_ = along_m;
    };
    step(from_m, 0, 0);
    added_m_ = from_m + kBayTaperM;
    step(from_m + kBayTaperM, 0, kerb_.beyond_m);
    step(to_m - kBayTaperM, kerb_.beyond_m, kerb_.beyond_m);
    added_m_ = to_m;
    step(to_m, 0, 0);
  }

  const Network& network_;
  const Ground& ground_;
  WalkwayId id_;
  const Walkway& walkway_;
  Span<const PathPoint> line_;
  Kerb kerb_;
  float outward_;
  Polyline moved_;
  uint32_t next_ = 0;
  float added_m_ = -1;
};

std::vector<Polyline> moved_sidewalks(const StreetPlan& plan, const Network& network, const Driver& driver) {
  const Ground ground(plan, plan.buildings, network, kEverySurface);
  std::vector<Polyline> lines(network.walkways.size());
  driver.blocks(network.walkways.count(), Driver::kGrain, [&](uint32_t begin, uint32_t end) {
    for (uint32_t k = begin; k < end; ++k) {
      const Walkway& walkway = network.walkways[k];
      if (!walkway.street || (walkway.kind != WalkwayKind::kSidewalk && walkway.kind != WalkwayKind::kVerge))
        continue;
      const std::optional<Kerb> kerb = kerb_of(plan, network, network.streets[walkway.street], walkway.side);
      if (kerb && kerb->beyond_m > 0.05F) lines[k] = BayCutter(network, ground, WalkwayId(k), *kerb).run();
    }
  });
  return lines;
}

}  // namespace

void open_kerb_bays(const StreetPlan& plan, const Driver& driver, Network& network) {
  const std::vector<Polyline> lines = moved_sidewalks(plan, network, driver);
  size_t points = network.points.size();
  for (const Polyline& line : lines) points += line.size() + line.size() / 4;
  network.points.reserve(points);
  for (uint32_t k = 0; k < lines.size(); ++k) {
    if (lines[k].empty()) continue;
    Path& path = network.walkways[k].path;
    const Profile profile = cut(profile_of(network.line(path)), 0, path.length_m, length_of(lines[k]));
    path = add_path(network.points, lines[k], path.width_m, profile);
  }
}

}  // namespace boulevard::siting
