#include <algorithm>

#include "io/osm/plan/passage.hpp"
#include "io/osm/plan/stages.hpp"
#include "io/osm/rules/nodes.hpp"

namespace boulevard::osm {
namespace {

Passage passage_in_degrees(const BoundingBox& box, LonLat from, LonLat to) {
  const double east = box.east + (box.west > box.east ? 360 : 0);
  const auto unwrapped = [&](LonLat place) {
    return Vec2{place.lon - 360 * std::floor((place.lon - (box.west + east) / 2 + 180) / 360), place.lat};
  };
  return passage_through({{box.west, box.south}, {east, box.north}}, unwrapped(from), unwrapped(to));
}

class LineTracer {
 public:
  explicit LineTracer(Draft& draft) : draft_(draft), astray_(draft.data.nodes().all().size()) {
    draft.node_at.resize(astray_.size());
    draft.plan.nodes.reserve(astray_.size());
  }

  void trace(const OsmGroup& way, WayClass way_class) {
    line_.source = &way;
    line_.way_class = way_class;
    const Span<const uint32_t> indices = draft_.data.node_indices_of(way);
    const std::vector<OsmNode>& nodes = draft_.data.nodes().all();
    for (const uint32_t index : indices) {
      if (index == kNoIndex) continue;
      prefetch(nodes[index]);
      prefetch(draft_.node_at[index]);
    }
    Stop last;
    bool clipped = false;
    for (const uint32_t index : indices) {
      const Stop stop = stop_at(index);
      if (!stop.node) {
        clipped = true;
        end_line(true);
      } else if (last.node) {
        add_segment(last, stop, clipped && line_.nodes.empty());
      }
      last = stop;
    }
    end_line(false);
    const Reporter report = draft_.reporter(MapObject::Type::kWay, way.id);
    if (clipped && !draft_.options.bbox) report(kWayClipped);
    if (indices.size() < 2) report(kWayWithoutLength);
  }

 private:
  struct Stop {
    NodeId node;
    Location at;
  };

  Stop stop_at(uint32_t index) {
    if (index == kNoIndex || astray_[index]) return {};
    const OsmNode& source = draft_.data.nodes().all()[index];
    if (!draft_.node_at[index] && source.at.known()) {
      const std::optional<Vec2> point = draft_.project(source.at);
      astray_[index] = !point;
      if (point) draft_.node_at[index] = add_node(*point, source.id < kLeastRealId ? 0 : source.id);
      if (point && source.tags.count > 0) read_node(draft_.data.tags_of(source), draft_.plan.nodes.back());
      if (!point) draft_.reporter(MapObject::Type::kNode, source.id)(kNodeAstray);
    }
    return {draft_.node_at[index], source.at};
  }

  NodeId add_node(Vec2 at, int64_t source_id) {
    draft_.plan.nodes.push_back({.at = at, .source_id = source_id});
    return NodeId(draft_.plan.nodes.size() - 1);
  }

  void add_segment(Stop from, Stop to, bool after_gap) {
    const std::optional<BoundingBox>& box = draft_.options.bbox;
    const Passage inside = box ? passage_in_degrees(*box, from.at.degrees(), to.at.degrees()) : Passage();
    if (inside.enters >= inside.leaves) return end_line(true);
    const auto cut_at = [&](double share) {
      return add_node(lerp(draft_.at(from.node), draft_.at(to.node), share), 0);
    };
    if (line_.nodes.empty()) {
      line_.nodes.push_back(inside.enters > 0 ? cut_at(inside.enters) : from.node);
      if (after_gap || inside.enters > 0) draft_.plan.nodes[line_.nodes.front()].map_edge = true;
    }
    line_.nodes.push_back(inside.leaves < 1 ? cut_at(inside.leaves) : to.node);
    if (inside.leaves < 1) end_line(true);
  }

  void end_line(bool goes_on) {
    if (line_.nodes.empty()) return;
    if (goes_on) draft_.plan.nodes[line_.nodes.back()].map_edge = true;
    draft_.lines.push_back(line_);
    line_.nodes.clear();
  }

  Draft& draft_;
  std::vector<bool> astray_;
  Line line_;
};

/// How much street there is around each place, which tells town from country.
class StreetDensity {
 public:
  explicit StreetDensity(const Draft& draft) {
    for (const Line& line : draft.lines) {
      if (line.way_class > WayClass::kPedestrian || line.way_class == WayClass::kMotorway) continue;
      for (size_t k = 1; k < line.nodes.size(); ++k) {
        const Vec2 from = draft.at(line.nodes[k - 1]);
        const Vec2 to = draft.at(line.nodes[k]);
        cells_.find_or_add(cell_of((from + to) / 2.0)).street_m += std::min(distance(from, to), 2 * kCellM);
      }
    }
  }

  bool dense_at(Vec2 point) const {
    // 4 km of street on a square kilometre: a town has 10 to 20, and farmland about 2.
    constexpr double kLeastStreetM = 4e-3 * 9 * kCellM * kCellM;
    double street_m = 0;
    for (const double east : {-kCellM, 0.0, kCellM})
      for (const double north : {-kCellM, 0.0, kCellM})
        if (const Cell* cell = cells_.find(cell_of(point + Vec2{east, north}))) street_m += cell->street_m;
    return street_m >= kLeastStreetM;
  }

 private:
  static constexpr double kCellM = 250;

  struct Cell {
    int64_t id = 0;
    double street_m = 0;
  };

  static int64_t cell_of(Vec2 point) {
    return static_cast<int64_t>(std::floor(point.y / kCellM)) * 65536 +
           static_cast<int64_t>(std::floor(point.x / kCellM));
  }

  ObjectTable<Cell> cells_;
};

}  // namespace

void trace_lines(Draft& draft) {
  LineTracer tracer(draft);
  for (const OsmGroup& way : draft.data.ways().all()) {
    const Tags tags = draft.data.tags_of(way);
    const Span<const int64_t> ids = draft.data.nodes_of(way);
    const bool area = is_yes(tags["area"]) && ids.size() > 3 && ids.front() == ids.back();
    const Reporter report = draft.reporter(MapObject::Type::kWay, way.id);
    if (const std::optional<WayClass> highway = highway_class(tags)) {
      if (!area) tracer.trace(way, *highway);
      if (area && *highway < WayClass::kPedestrian) report(kStreetArea);
    } else if (is_one_of(tags["highway"], {"construction", "proposed", "planned"})) {
      report(kWayUnbuilt);
    } else if (tags.has("highway") && !is_idle_highway(tags)) {
      report(kWayUnknown);
    }
    if (const std::optional<WayClass> railway = railway_class(tags); railway && !area)
      tracer.trace(way, *railway);
  }
}

void read_station_entrances(Draft& draft) {
  for (const OsmNode& node : draft.data.nodes().all()) {
    if (node.tags.count == 0 || !node.at.known()) continue;
    const Tags tags = draft.data.tags_of(node);
    if (!is_one_of(tags["railway"], {"subway_entrance", "train_station_entrance"}) ||
        tags["entrance"] == "emergency")
      continue;
    if (const std::optional<Vec2> at = draft.project(node.at)) draft.plan.rails.entrances.push_back(*at);
  }
}

void read_ways(Draft& draft) {
  const StreetDensity density(draft);
  draft.ways.reserve(draft.lines.size());
  for (Line& line : draft.lines) {
    const bool dense = line.way_class >= WayClass::kResidential ||
                       density.dense_at(draft.at(line.nodes[line.nodes.size() / 2]));
    std::optional<DraftWay> way = read_way(draft.data.tags_of(*line.source), line.way_class, draft.country,
                                           dense, draft.reporter(MapObject::Type::kWay, line.source->id));
    if (!way) continue;
    way->source_id = line.source->id;
    way->nodes = std::move(line.nodes);
    draft.ways.push_back(std::move(*way));
  }
  draft.lines = {};
}

}  // namespace boulevard::osm
