#include "network/footprints.hpp"

#include <algorithm>
#include <utility>

#include "network/agents.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/cutting.hpp"

namespace boulevard {
namespace {

constexpr double kGrazeM = 0.05;  ///< A surface may reach this far into a wall.

/// A straight piece of some surface. Its ends are rounded where the surface goes on.
struct Slab {
  Vec2 from;
  Vec2 to;
  double half_width_m = 0;
  bool round_from = true;
  bool round_to = true;

  Polyline outline() const {
    constexpr double kChamfer = 0.414;  // Makes half an octagon round a round end.
    const Vec2 ahead = unit(to - from) * half_width_m;
    Polyline ring;
    const auto add_end = [&](Vec2 end, Vec2 outward, bool round) {
      const Vec2 left = left_of(outward);
      if (!round) return ring.insert(ring.end(), {end - left, end + left});
      return ring.insert(ring.end(), {end - left + outward * kChamfer, end + outward - left * kChamfer,
                                      end + outward + left * kChamfer, end + left + outward * kChamfer});
    };
    add_end(to, ahead, round_to);
    add_end(from, -ahead, round_from);
    return ring;
  }
};

/// One part of a building, and what reaches it.
struct Plot {
  const Polygon* shape = nullptr;
  std::vector<Slab> slabs = {};
  std::vector<Vec2> passage = {};  ///< Places well inside it that a mapped way runs through.
};

bool lies_deep_in(const Polygon& shape, Vec2 point) {
  constexpr double kDeepM = 1;  // A way that only clips a corner is no passage.
  return polygon_contains(shape, point) && distance_to_edge_m(shape, point) > kDeepM;
}

class Plots {
 public:
  explicit Plots(const StreetPlan& plan) {
    std::vector<Box> boxes;
    for (const Building& building : plan.buildings) {
      for (const Polygon& part : building.parts) {
        plots_.push_back({&part});
        boxes.push_back(box_of(part.outer));
      }
    }
    grid_ = BoxGrid(std::move(boxes), 48);
  }

  void add_slab(Slab slab) {
    slab.half_width_m -= kGrazeM;
    grid_.near(box_of(slab.from, slab.to).grown(slab.half_width_m),
               [&](uint32_t k) { plots_[k].slabs.push_back(slab); });
  }

  void add_path(Span<const PathPoint> line, double width_m, bool goes_on_back, bool goes_on) {
    for (uint32_t k = 1; k < line.size(); ++k) {
      if (line[k - 1].level != 0) continue;
      add_slab({to_vec2(line[k - 1].at), to_vec2(line[k].at), width_m / 2,
                k > 1 ? line[k - 2].level == 0 : goes_on_back,
                k + 1 < line.size() ? line[k].level == 0 : goes_on});
    }
  }

  void add_mapped_piece(Vec2 from, Vec2 to) {
    constexpr double kStepM = 2;
    const int steps = 1 + static_cast<int>(std::min(distance(from, to) / kStepM, 1000.0));
    grid_.near(box_of(from, to), [&](uint32_t k) {
      for (int step = 0; step <= steps; ++step) {
        const Vec2 at = lerp(from, to, static_cast<double>(step) / steps);
        if (grid_.box(k).meets({at, at}) && lies_deep_in(*plots_[k].shape, at))
          plots_[k].passage.push_back(at);
      }
    });
  }

  const std::vector<Plot>& all() const { return plots_; }

 private:
  std::vector<Plot> plots_;
  BoxGrid grid_;
};

void add_junction(const Network& network, const Junction& junction, Plots& plots) {
  constexpr double kKerbM = 0.3;
  bool grounded = junction.level == 0;
  for (const TurnId turn : junction.turns) {
    const Span<const PathPoint> line = network.line(network.turns[turn].path);
    plots.add_path(line, kLargestLorry.width_m, false, false);
    grounded &= std::all_of(line.begin(), line.end(), [](const PathPoint& at) { return at.level == 0; });
  }
  const Span<const Point> ring = network.outlines[junction.outline];
  for (uint32_t k = 0; grounded && k < ring.size(); ++k)
    plots.add_slab({to_vec2(ring[k]), to_vec2(ring[(k + 1) % ring.size()]), kKerbM});
}

Plots survey_plots(const StreetPlan& plan, const Network& network) {
  Plots plots(plan);
  for (const PlanWay& way : plan.ways) {
    if (way.level != 0 || way.way_class >= WayClass::kTramway) continue;
    for (size_t k = 1; k < way.nodes.size(); ++k)
      plots.add_mapped_piece(plan.nodes[way.nodes[k - 1]].at, plan.nodes[way.nodes[k]].at);
  }
  for (const Walkway& walkway : network.walkways) {
    // People on a square keep within its rings, whatever the width of its lines.
    if (walkway.square) continue;
    plots.add_path(network.line(walkway.path), walkway.path.width_m,
                   !walkway.way || network.walk_nodes[walkway.from].exits.count > 1,
                   !walkway.way || network.walk_nodes[walkway.to].exits.count > 1);
  }
  for (const Street& street : network.streets)
    plots.add_path(network.line(street.centre), street.centre.width_m, false, false);
  for (const Junction& junction : network.junctions) add_junction(network, junction, plots);
  return plots;
}

/// What is left between a carriageway and its sidewalk, or of a hut, is not worth keeping.
bool is_scrap(const Polygon& piece, bool largest) {
  const double area_m2 = signed_area(piece.outer);
  const double thickness_m = 2 * area_m2 / length_of(piece.outer);
  return largest ? area_m2 < 2 : area_m2 < 30 || thickness_m < 2;
}

void tidy_ring(Polyline& ring) {
  ring.push_back(ring.front());
  ring = simplify(ring, kGrazeM);
  ring.pop_back();
}

void add_set_back(const Plot& plot, std::vector<Polygon>& parts) {
  constexpr double kPassageM = 7;  // From a mapped way to the farthest of what was made of it.
  std::vector<Polyline> cutters;
  for (const Slab& slab : plot.slabs) {
    const auto beside = [&](Vec2 at) {
      return distance(nearest_on_piece(slab.from, slab.to, at), at) < kPassageM;
    };
    if (std::none_of(plot.passage.begin(), plot.passage.end(), beside)) cutters.push_back(slab.outline());
  }
  std::optional<std::vector<Polygon>> pieces = cut_away(*plot.shape, std::move(cutters));
  if (!pieces) return parts.push_back(*plot.shape);
  for (Polygon& piece : *pieces) {
    tidy_ring(piece.outer);
    if (is_scrap(piece, &piece == &pieces->front())) continue;
    for (Polyline& hole : piece.holes) tidy_ring(hole);
    std::erase_if(piece.holes, [](const Polyline& hole) { return hole.size() < 3; });
    parts.push_back(std::move(piece));
  }
}

}  // namespace

std::vector<Building> set_back_buildings(const StreetPlan& plan, const Network& network) {
  std::vector<Building> buildings = plan.buildings;
  if (buildings.empty()) return buildings;
  const Plots plots = survey_plots(plan, network);
  auto plot = plots.all().begin();
  for (Building& building : buildings) {
    std::vector<Polygon> parts;
    for (size_t k = 0; k < building.parts.size(); ++k) add_set_back(*plot++, parts);
    building.parts = std::move(parts);
  }
  return buildings;
}

}  // namespace boulevard
