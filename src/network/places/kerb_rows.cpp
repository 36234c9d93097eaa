#include <algorithm>

#include "network/agents.hpp"
#include "network/places/kerbs.hpp"
#include "network/road_finder.hpp"

namespace boulevard::siting {
namespace {

constexpr uint32_t kLongestRow = 16;

/// How cars stand in a band of some depth, and the ground that each needs along and across the road.
struct Stance {
  float angle_deg;
  float pitch_m;
  float length_m;
  float width_m;
  float least_straightness;  ///< The cosine of the most that the road may bend from one space to the next.
};

Stance stance_for(float depth_m) {
  if (depth_m >= 4.9F) return {90, 2.5F, 2.2F, kLargestCar.length_m, 0.998F};
  if (depth_m >= 4.45F) return {38, 3.7F, 4.9F, 4.4F, 0.998F};
  return {0, 6, kLargestVan.length_m, kLargestCar.width_m, 0.97F};
}

/// One side of one street.
class RowFinder {
 public:
  RowFinder(const Network& network, const Ground& ground, const WalkFinder& walkways, StreetId street,
            const Kerb& kerb)
      : network_(network),
        ground_(ground),
        walkways_(walkways),
        street_(street),
        kerb_(kerb),
        road_(network.roads[kerb.side.road]),
        stance_(stance_for(kerb.depth_m)),
        left_m_(kerb.side.centre_m + kerb.side.sign * (kerb.inner_m + kerb.depth_m / 2)) {}

  void run(Table<Lot>& rows) {
    constexpr float kNudgeM = 1.5F;
    for (float along_m = kRoadEndMarginM + 0.5F; along_m <= road_.path.length_m - kRoadEndMarginM;) {
      const PathSample here = sample(network_.line(road_.path), along_m, left_m_);
      const bool fits = is_free(here, along_m) && (extend_row(here) || start_row(here, along_m, rows));
      if (fits) last_ = here;
      if (!fits) close_row(rows);
      along_m += fits ? stance_.pitch_m : kNudgeM;
    }
    close_row(rows);
  }

 private:
  bool is_free(const PathSample& here, float along_m) const {
    if (here.level != 0) return false;
    if (last_) {
      const float apart_m = length(here.at - last_->at);
      const bool bends = dot(here.direction, last_->direction) < stance_.least_straightness;
      if (apart_m < 0.93F * stance_.pitch_m || (bends && apart_m < 6.3F)) return false;
    }
    const Street& street = network_.streets[street_];
    const float share = along_m / road_.path.length_m;
    const float centre_m = street.centre.length_m * (street.forward == kerb_.side.road ? share : 1 - share);
    const Patch patch = {
        to_vec2(here.at), {here.direction.x, here.direction.y}, stance_.length_m / 2, stance_.width_m / 2};
    return ground_.is_clear(patch, kOtherStreetM, [&](const Strand& strand, uint32_t piece) -> double {
      return strand.surface == kCarriageway ? room_from_carriageway(strand, piece, street_, kerb_, centre_m)
                                            : strand.radius_m;
    });
  }

  /// A row goes on while its walkway keeps beside it.
  bool extend_row(const PathSample& here) {
    if (row_.spaces.count == 0 || row_.spaces.count == kLongestRow) return false;
    const Path& path = network_.walkways[row_.walk.walkway].path;
    const PathPlace beside = place_beside(network_.line(path), here.at);
    if (beside.along_m < 0 || beside.along_m > path.length_m || std::fabs(beside.left_m) > walk_away_m_ + 2)
      return false;
    row_.walk_step_m = (beside.along_m - row_.walk.along_m) / static_cast<float>(row_.spaces.count++);
    return true;
  }

  bool start_row(const PathSample& here, float along_m, Table<Lot>& rows) {
    constexpr double kFarthestWalkwayM = 20;
    close_row(rows);
    // Looking from beyond the car finds the walkway on its own side of the street.
    const float aside_m = kerb_.side.sign * (kerb_.depth_m / 2 + 1);
    const Vec2 beyond = to_vec2(here.at + left_of(here.direction) * aside_m);
    const Landing landing = walkways_.nearest(beyond);
    const Vec2f to_walkway = to_point(landing.at) - here.at;
    if (landing.away_m > kFarthestWalkwayM || cross(here.direction, to_walkway) * kerb_.side.sign < 0)
      return false;
    walk_away_m_ = length(to_walkway);
    row_ = {};
    row_.spaces.count = 1;
    row_.road = {kerb_.side.road, along_m, left_m_};
    row_.walk = landing.spot;
    row_.pitch_m = stance_.pitch_m;
    row_.angle_deg = stance_.angle_deg * kerb_.side.sign;
    return true;
  }

  void close_row(Table<Lot>& rows) {
    if (row_.spaces.count > 0) rows.push_back(part_of_row(network_, row_, 0, row_.spaces.count));
    row_.spaces.count = 0;
  }

  const Network& network_;
  const Ground& ground_;
  const WalkFinder& walkways_;
  StreetId street_;
  Kerb kerb_;
  const Road& road_;
  Stance stance_;
  float left_m_;
  Lot row_;
  float walk_away_m_ = 0;
  std::optional<PathSample> last_;
};

}  // namespace

Stall kerb_stall(const Network& network, const Lot& row, uint32_t k) {
  const PathSample place = sample(network.line(network.roads[row.road.road].path),
                                  row.road.along_m + row.pitch_m * static_cast<float>(k), row.road.left_m);
  if (row.angle_deg == 0) return {place.at, place.direction, place.z_m};
  const Vec2 heading = rotated({place.direction.x, place.direction.y}, maths::radians(row.angle_deg));
  return {place.at, {static_cast<float>(heading.x), static_cast<float>(heading.y)}, place.z_m};
}

Lot part_of_row(const Network& network, Lot row, uint32_t first, uint32_t count) {
  row.road.along_m += row.pitch_m * static_cast<float>(first);
  row.walk.along_m += row.walk_step_m * static_cast<float>(first);
  row.spaces.count = count;
  row.at = kerb_stall(network, row, count / 2).centre;
  return row;
}

Table<Lot> find_kerb_rows(const StreetPlan& plan, const Network& network, const Ground& ground,
                          const WalkFinder& walkways, const Driver& driver) {
  constexpr uint32_t kStreetsPerTask = 256;
  std::vector<Table<Lot>> found(network.streets.size() / kStreetsPerTask + 1);
  driver.blocks(network.streets.count(), kStreetsPerTask, [&](uint32_t begin, uint32_t end) {
    for (const StreetId id : IdRange<StreetId>{begin, end - begin})
      for (const Side side : {Side::kLeft, Side::kRight})
        if (const std::optional<Kerb> kerb = kerb_of(plan, network, network.streets[id], side))
          RowFinder(network, ground, walkways, id, *kerb).run(found[id.index / kStreetsPerTask]);
  });
  Table<Lot> rows;
  for (const Table<Lot>& some : found) rows.insert(rows.end(), some.begin(), some.end());
  return rows;
}

}  // namespace boulevard::siting
