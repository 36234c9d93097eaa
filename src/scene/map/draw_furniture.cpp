#include <algorithm>

#include "base/random.hpp"
#include "network/geometry/profile.hpp"
#include "scene/map/draw.hpp"
#include "scene/map/traces.hpp"

namespace boulevard::map {
namespace {

constexpr float kLampsApartM = 26;
constexpr float kPiersApartM = 24;
constexpr double kTreesApartM = 10;
constexpr double kMostTrees =
    150'000;  ///< With more parkland than these would fill, they stand further apart.

/// Paths, by where they are.
class PathIndex {
 public:
  explicit PathIndex(const Network& network) : network_(network) {}

  void add(const Path& path) {
    Box box;
    for (const PathPoint& point : network_.line(path)) box.add(to_vec2(point.at));
    boxes_.push_back(box.grown(path.width_m / 2));
    paths_.push_back(path);
  }
  void close() { grid_ = BoxGrid(std::move(boxes_), 40); }

  /// Whether any surface between the two heights comes within `room_m`.
  bool touches(Vec2 at, double room_m, float low_m, float high_m) const {
    bool touched = false;
    grid_.near(box_of(at, at).grown(room_m), [&](uint32_t index) {
      const auto line = network_.line(paths_[index]);
      for (uint32_t k = 1; k < line.size() && !touched; ++k) {
        const auto [low_cm, high_cm] = std::minmax(line[k - 1].z_cm, line[k].z_cm);
        if (static_cast<float>(high_cm) < low_m * 100 || static_cast<float>(low_cm) > high_m * 100) continue;
        const Vec2 nearest = nearest_on_piece(to_vec2(line[k - 1].at), to_vec2(line[k].at), at);
        touched = distance(nearest, at) < paths_[index].width_m / 2 + room_m;
      }
    });
    return touched;
  }

 private:
  const Network& network_;
  std::vector<Path> paths_;
  std::vector<Box> boxes_;
  BoxGrid grid_;
};

class Furnisher {
 public:
  Furnisher(const StreetPlan& plan, const Network& network, Drawing& drawing)
      : plan_(plan), network_(network), drawing_(drawing), streets_(network), walkways_(network) {
    for (const Street& street : network.streets) streets_.add(street.centre);
    for (const Turn& turn : network.turns) {
      if (!turn.weaves) streets_.add(turn.path);
    }
    for (const Walkway& walkway : network.walkways) walkways_.add(walkway.path);
    streets_.close();
    walkways_.close();
    for (const Building& building : plan.buildings) {
      for (const Polygon& part : building.parts) taken_.push_back(&part);
    }
    for (const Area& area : plan.areas) {
      if (area.kind != AreaKind::kPark) taken_.push_back(&area.shape);
    }
    std::vector<Box> boxes;
    boxes.reserve(taken_.size());
    for (const Polygon* polygon : taken_) boxes.push_back(box_of(polygon->outer));
    taken_grid_ = BoxGrid(std::move(boxes), 60);
  }

  void furnish() {
    for (uint32_t k = 0; k < network_.streets.size(); ++k) {
      const Street& street = network_.streets[k];
      const bool lit = plan_.ways[street.way].way_class != WayClass::kService || street.centre.length_m > 40;
      if (lit && plan_.ways[street.way].way_class != WayClass::kRailway)
        lamps(street.centre, PropKind::kStreetLamp, k);
      piers(street.centre);
    }
    for (const Walkway& walkway : network_.walkways) {
      if (walkway.kind != WalkwayKind::kFootway || !walkway.way) continue;
      if (plan_.ways[walkway.way].drawn_sidewalk || walkway.path.length_m < kLampsApartM) continue;
      lamps(walkway.path, PropKind::kPathLamp, 0);
      piers(walkway.path);
    }
    for (const Junction& junction : network_.junctions) light(junction);
    for (const Area& area : plan_.areas) {
      if (area.kind == AreaKind::kSquare && area.level == 0 && area.shape.outer.size() > 2) lamps(area.shape);
    }
    double parkland_m2 = 0;
    for (const Area& area : plan_.areas) parkland_m2 += is_wooded(area) ? signed_area(area.shape.outer) : 0;
    const double apart_m = std::max(kTreesApartM, std::sqrt(parkland_m2 / kMostTrees));
    for (const Area& area : plan_.areas) {
      if (is_wooded(area)) trees(area.shape, apart_m);
    }
  }

 private:
  static bool is_wooded(const Area& area) {
    return area.kind == AreaKind::kPark && area.level == 0 && area.shape.outer.size() > 2;
  }

  /// On each side in turn, and near both ends, so that junctions are lit too.
  void lamps(const Path& path, PropKind kind, uint32_t first_side) {
    const auto gaps = static_cast<uint32_t>(path.length_m / kLampsApartM + 0.3F);
    for (uint32_t k = 0; k <= gaps; ++k) {
      const float share = gaps == 0 ? 0.5F : static_cast<float>(k) / static_cast<float>(gaps);
      const float side = (k + first_side) % 2 == 0 ? 1.0F : -1.0F;
      const PathSample place =
          sample(network_.line(path), 3 + (path.length_m - 6) * share, side * (path.width_m / 2 + 0.4F));
      if (place.level < 0 || streets_.touches(to_vec2(place.at), 0.1, place.z_m - 2, place.z_m + 9)) continue;
      const float reach_m = kind == PropKind::kPathLamp ? 12 : 21 + path.width_m / 4;
      drawing_.props.push_back({kind, spot_of(place), left_of(place.direction) * -side, reach_m});
    }
  }

  void lamps(const Polygon& square) {
    const Box box = box_of(square.outer);
    const Vec2 size = box.high - box.low;
    const auto count = [](double metres) {
      return std::min(static_cast<int>(std::lround(metres / kLampsApartM)), 40);
    };
    for (int row = 0; row < count(size.y); ++row) {
      for (int column = 0; column < count(size.x); ++column) {
        const Vec2 at =
            box.low + Vec2{size.x * (column + 0.5) / count(size.x), size.y * (row + 0.5) / count(size.y)};
        if (polygon_holds(square, at) && !streets_.touches(at, 1, -1, 9))
          drawing_.props.push_back({PropKind::kPathLamp, {at}, {1, 0}, 22});
      }
    }
  }

  void light(const Junction& junction) {
    if (junction.level < 0 || junction.arms.count < 3) return;
    float radius_m = 0;
    for (const Point point : network_.outlines[junction.outline])
      radius_m = std::max(radius_m, length(point - junction.centre));
    if (radius_m > 10)
      drawing_.props.push_back(
          {PropKind::kJunctionLight, {to_vec2(junction.centre)}, {1, 0}, std::min(radius_m * 1.5F, 45.0F)});
  }

  void piers(const Path& path) {
    const auto count = static_cast<uint32_t>(path.length_m / kPiersApartM + 0.7F);
    const float size_m = std::max(0.6F, path.width_m * 0.45F);
    for (uint32_t k = 0; k < count; ++k) {
      const PathSample place = sample(
          network_.line(path), path.length_m * (static_cast<float>(k) + 0.5F) / static_cast<float>(count));
      if (place.z_m < 3 || streets_.touches(to_vec2(place.at), size_m / 2, -1, place.z_m - 2)) continue;
      drawing_.props.push_back({PropKind::kPier, spot_of(place), place.direction, size_m});
    }
  }

  bool is_free(Vec2 at, double room_m) const {
    if (streets_.touches(at, room_m, -1, 20) || walkways_.touches(at, room_m * 0.7, -1, 20)) return false;
    bool free = true;
    taken_grid_.near(box_of(at, at), [&](uint32_t k) { free = free && !polygon_holds(*taken_[k], at); });
    return free;
  }

  /// One lattice serves all parks, so those that overlap have the same trees. They stand in groves.
  void trees(const Polygon& park, double apart_m) {
    const Box box = box_of(park.outer);
    const auto cell = [apart_m](double metres) { return static_cast<int64_t>(std::floor(metres / apart_m)); };
    for (int64_t row = cell(box.low.y); row <= cell(box.high.y); ++row) {
      for (int64_t column = cell(box.low.x); column <= cell(box.high.x); ++column) {
        Random grove(static_cast<uint64_t>(row >> 2), static_cast<uint64_t>(column >> 2), purpose("grove"));
        Random random(static_cast<uint64_t>(row), static_cast<uint64_t>(column), purpose("tree"));
        if (!random.chance(grove.between(0.15F, 0.95F))) continue;
        const double east = static_cast<double>(column) + random.between(0.1F, 0.9F);
        const Vec2 at = Vec2{east, static_cast<double>(row) + random.between(0.1F, 0.9F)} * apart_m;
        const float radius_m = random.between(2.0F, 4.0F);
        if (polygon_holds(park, at) && is_free(at, radius_m))
          drawing_.props.push_back({PropKind::kTree, {at}, {1, 0}, radius_m, random.below(128)});
      }
    }
  }

  const StreetPlan& plan_;
  const Network& network_;
  Drawing& drawing_;
  PathIndex streets_;
  PathIndex walkways_;
  std::vector<const Polygon*> taken_;  ///< Buildings, water and squares.
  BoxGrid taken_grid_;
};

}  // namespace

void draw_furniture(const StreetPlan& plan, const Network& network, Drawing& drawing) {
  Furnisher(plan, network, drawing).furnish();
}

}  // namespace boulevard::map
