#include <algorithm>

#include "network/geometry/box_grid.hpp"
#include "network/streets/bends.hpp"
#include "network/streets/sections.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {
namespace {

/// A stretch shorter than this takes its neighbour's cross-section rather than cost a junction.
constexpr double kShortStretchM = 20;
constexpr double kComfortableLateralMS2 = 1.5;  ///< Corners are rounded for this at the speed limit,
constexpr double kMostCornerShiftM = 1.0;       ///< as far as they stay this near the mapped node.
constexpr double kInnerKerbRadiusM = 3.0;
constexpr double kHeadingOverM = 8;

/// The steps from one vertex to the next.
struct Run {
  Step first;
  Step last;
  Step main;  ///< A step of the way that makes up the longest stretch.
  double length_m = 0;
};

class Tracer {
 public:
  Tracer(const SegmentGraph& graph, const StreetPlan& plan)
      : graph_(graph), plan_(plan), is_vertex_(plan.nodes.size()), run_of_(graph.step_count() / 2) {
    for (uint32_t index = 0; index < plan.nodes.count(); ++index) {
      const Span<const Step> steps = graph.leaving(NodeId(index));
      if (steps.empty()) continue;
      is_vertex_[index] = !is_plain(NodeId(index)) || !agree(steps[0].back(), steps[1]) ? 1 : 0;
    }
    trace();
    for (int pass = 0; pass < 3 && dissolve_vertices(); ++pass) trace();
  }

  const std::vector<Run>& runs() const { return runs_; }

 private:
  const PlanWay& way(Step step) const { return plan_.ways[graph_.way(step)]; }

  bool is_plain(NodeId node) const {
    return graph_.leaving(node).size() == 2 && (plan_.nodes[node].barred & ~(kWalk | kRail)) == 0 &&
           plan_.nodes[node].control != Control::kMiniRoundabout && !too_sharp_to_round(node);
  }

  /// Whether an arc that left room for the inner kerb would miss the node by too much.
  bool too_sharp_to_round(NodeId node) const {
    const Span<const Step> steps = graph_.leaving(node);
    const Vec2 in = plan_.nodes[node].at - plan_.nodes[graph_.to(steps[0])].at;
    const Vec2 out = plan_.nodes[graph_.to(steps[1])].at - plan_.nodes[node].at;
    if (dot(in, out) > 0 && maths::square(dot(in, out)) > 0.5 * dot(in, in) * dot(out, out)) return false;
    if (dot(in, in) < 1 || dot(out, out) < 1) return false;  // Too short to have a direction.
    const double radius_m = half_width_of(way(steps[0]).section) + kInnerKerbRadiusM;
    const double half_cosine = length(unit(in) + unit(out)) / 2;
    return radius_m * (1 - half_cosine) > 3 * kMostCornerShiftM * half_cosine;
  }

  /// Whether drivers and walkers may do the same on both, taken in the steps' directions.
  bool same_rules(Step a, Step b) const {
    const auto alike = [&](bool along) {
      const auto side = [along](Step step) { return step.forward() == along ? Side::kLeft : Side::kRight; };
      return lane_modes(way(a).section, a.forward() == along) ==
                 lane_modes(way(b).section, b.forward() == along) &&
             has_walkway(way(a).section, side(a)) == has_walkway(way(b).section, side(b));
    };
    return way(a).roundabout == way(b).roundabout && way(a).local_access == way(b).local_access &&
           alike(true) && alike(false);
  }

  bool agree(Step a, Step b) const {
    const bool opposed = a.forward() != b.forward();
    if (graph_.way(a) == graph_.way(b) && !opposed) return true;
    const PlanWay& x = way(a);
    const PlanWay& y = way(b);
    return x.way_class == y.way_class && x.name == y.name &&
           x.speed_forward_m_s == (opposed ? y.speed_backward_m_s : y.speed_forward_m_s) &&
           x.speed_backward_m_s == (opposed ? y.speed_forward_m_s : y.speed_backward_m_s) &&
           same_strips(x.section, y.section, opposed) && same_rules(a, b);
  }

  void trace_from(Step first) {
    Run run = {first, first, first, 0};
    double stretch_m = 0;
    double longest_m = 0;
    for (Step step = first;; step = graph_.after(step)) {
      const double step_m = distance(plan_.nodes[graph_.from(step)].at, plan_.nodes[graph_.to(step)].at);
      stretch_m = (graph_.way(step) == graph_.way(run.last) ? stretch_m : 0) + step_m;
      if (stretch_m > longest_m) run.main = step;
      longest_m = std::max(longest_m, stretch_m);
      run.length_m += step_m;
      run.last = step;
      run_of_[step.index / 2] = static_cast<uint32_t>(runs_.size());
      if (is_vertex_[graph_.to(step)] != 0) break;
    }
    runs_.push_back(run.main.forward() ? run
                                       : Run{run.last.back(), first.back(), run.main.back(), run.length_m});
  }

  void trace() {
    runs_.clear();
    std::fill(run_of_.begin(), run_of_.end(), kNoIndex);
    for (uint32_t index = 0; index < graph_.step_count(); ++index) {
      if (run_of_[index / 2] == kNoIndex && is_vertex_[graph_.from({index})] != 0) trace_from({index});
    }
    for (uint32_t index = 0; index < graph_.step_count(); index += 2) {
      if (run_of_[index / 2] != kNoIndex) continue;
      is_vertex_[graph_.from({index})] = 1;  // A ring that meets nothing.
      trace_from({index});
    }
  }

  bool dissolve_vertices() {
    std::vector<bool> changed(runs_.size());
    bool any = false;
    for (uint32_t index = 0; index < plan_.nodes.count(); ++index) {
      if (is_vertex_[index] == 0 || !is_plain(NodeId(index))) continue;
      const Span<const Step> steps = graph_.leaving(NodeId(index));
      const uint32_t a = run_of_[steps[0].index / 2];
      const uint32_t b = run_of_[steps[1].index / 2];
      if (a == b || changed[a] || changed[b]) continue;
      const Step in = runs_[a].first == steps[0] ? runs_[a].main.back() : runs_[a].main;
      const Step out = runs_[b].first == steps[1] ? runs_[b].main : runs_[b].main.back();
      const bool short_one = std::min(runs_[a].length_m, runs_[b].length_m) < kShortStretchM;
      if (short_one ? !same_rules(in, out) : !agree(in, out)) continue;
      is_vertex_[index] = 0;
      changed[a] = changed[b] = any = true;
    }
    return any;
  }

  const SegmentGraph& graph_;
  const StreetPlan& plan_;
  Table<uint8_t> is_vertex_;
  std::vector<uint32_t> run_of_;  ///< By segment.
  std::vector<Run> runs_;
};

void set_section(const SegmentGraph& graph, const Run& run, const Draft& draft, Link& link) {
  const CrossSection& mapped = draft.plan.ways[link.way].section;
  link.section = as_built(mapped, draft.plan.driving_side);
  link.shared_lane = is_shared_lane(mapped);
  link.half_width_m = half_width_of(link.section);
  link.modes = {lane_modes(link.section, true), lane_modes(link.section, false)};
  if (lane_count(mapped) > kMostLanes && lane_count(link.section) < lane_count(mapped)) {
    draft.warn("too_many_lanes", "A street has more than eight lanes one way; the rest carry no traffic.",
               link);
  }
  // Arrows are painted before the junction that they are for.
  for (const bool forward : {true, false}) {
    const Step last = forward ? run.last : run.first.back();
    if (graph.way(last) == link.way) continue;
    copy_arrows(draft.plan.ways[graph.way(last)].section, last.forward(), link.section, forward);
  }
}

Profile profile_of_steps(const SegmentGraph& graph, const std::vector<Step>& steps, const Link& link,
                         const StreetPlan& plan, const Table<float>& heights) {
  const auto level = [&](size_t k) { return plan.ways[graph.way(steps[k])].level; };
  Profile profile;
  for (size_t from = 0, to = 1; to <= steps.size(); ++to) {
    if (to < steps.size() && level(to) == level(from)) continue;
    add_stretch(profile, link.nodes[from].along_m, link.nodes[to].along_m, level(from),
                heights[link.nodes[from].id], heights[link.nodes[to].id]);
    from = to;
  }
  const auto grounded = [](const ProfileKnot& knot) { return knot.level == 0 && knot.z_m == 0; };
  return std::all_of(profile.begin(), profile.end(), grounded) ? Profile() : profile;
}

/// Sets the line, with its corners rounded, and the nodes' places along it.
void set_line(const SegmentGraph& graph, const std::vector<Step>& steps, const Draft& draft, Link& link) {
  link.nodes.reserve(steps.size() + 1);
  link.line.reserve(steps.size() + 1);
  link.nodes.push_back({graph.from(steps.front()), 0});
  link.line.push_back(draft.plan.nodes[link.nodes.back().id].at);
  for (const Step step : steps) {
    const Vec2 at = draft.plan.nodes[graph.to(step)].at;
    link.nodes.push_back({graph.to(step), link.nodes.back().along_m + distance(link.line.back(), at)});
    extend(link.line, at);
  }
  if (link.line.size() > 2) {
    const PlanWay& way = draft.plan.ways[link.way];
    const double speed_m_s = std::max({way.speed_forward_m_s, way.speed_backward_m_s, 5.0F});
    link.line = round_corners(simplify(link.line, 0.1), speed_m_s * speed_m_s / kComfortableLateralMS2,
                              kMostCornerShiftM, link.half_width_m + kInnerKerbRadiusM);
  }
  if (link.line.size() == 1 || length_of(link.line) < 0.01)
    link.line = {link.line[0], link.line[0] + Vec2{0.02, 0}};
  link.length_m = length_of(link.line);
  const double scale = link.length_m / std::max(link.nodes.back().along_m, 0.001);
  for (LinkNode& node : link.nodes) node.along_m = std::min(node.along_m * scale, link.length_m);
  link.nodes.back().along_m = link.length_m;
}

/// Links made in this order lie near their neighbours in memory, which speeds up every later stage.
std::vector<uint64_t> along_hilbert_curve(const SegmentGraph& graph, const StreetPlan& plan,
                                          const std::vector<Run>& runs) {
  std::vector<uint64_t> order(runs.size());
  for (uint32_t k = 0; k < runs.size(); ++k)
    order[k] = keyed(hilbert_key(to_point(plan.nodes[graph.from(runs[k].first)].at)), k);
  std::sort(order.begin(), order.end());
  return order;
}

void add_vertices(Draft& draft) {
  Table<VertexId> vertex_of(draft.plan.nodes.size());
  for (uint32_t index = 0; index < draft.links.count() * 2; ++index) {
    const End end = {index};
    const NodeId id = end.at_start() ? draft.link(end).nodes.front().id : draft.link(end).nodes.back().id;
    if (!vertex_of[id]) {
      const PlanNode& node = draft.plan.nodes[id];
      vertex_of[id] = VertexId(draft.vertices.size());
      draft.vertices.push_back(
          {node.at, {}, id, {}, static_cast<Modes>(node.barred & ~(kWalk | kRail)), false});
      draft.vertices.back().ends.reserve(4);
    }
    draft.at(end).vertex = vertex_of[id];
    draft.at(end).heading = unit(draft.place(end, std::min(kHeadingOverM, draft.link(end).length_m / 2)).at -
                                 draft.place(end, 0).at);
    draft.vertices[vertex_of[id]].ends.push_back(end);
  }
  std::vector<std::pair<double, uint32_t>> order;
  for (Vertex& vertex : draft.vertices) {
    order.clear();
    for (const End end : vertex.ends) order.emplace_back(angle_order(draft.heading(end)), end.index);
    std::sort(order.begin(), order.end());
    for (size_t k = 0; k < order.size(); ++k) vertex.ends[k] = {order[k].second};
  }
}

}  // namespace

Table<End> trace_links(const SegmentGraph& graph, Draft& draft) {
  const Tracer tracer(graph, draft.plan);
  const Table<float> heights = node_heights(draft.plan);
  Table<End> leg_of_step(graph.step_count());
  std::vector<Step> steps;
  draft.links.reserve(tracer.runs().size());
  for (const uint64_t word : along_hilbert_curve(graph, draft.plan, tracer.runs())) {
    const Run& run = tracer.runs()[index_of(word)];
    steps.assign(1, run.first);
    while (steps.back() != run.last) steps.push_back(graph.after(steps.back()));
    const End start = End::start_of(LinkId(draft.links.size()));
    for (const Step step : steps) {
      leg_of_step[step.index] = start;
      leg_of_step[step.back().index] = start.other();
    }
    Link& link = draft.links.emplace_back();
    link.way = graph.way(run.main);
    link.key_node = draft.plan.nodes[graph.from(run.first)].source_id;
    set_section(graph, run, draft, link);
    set_line(graph, steps, draft, link);
    link.bends = find_bends(link);
    link.profile = profile_of_steps(graph, steps, link, draft.plan, heights);
  }
  add_vertices(draft);
  return leg_of_step;
}

}  // namespace boulevard::streets
