#include "network/streets/draft.hpp"

#include <algorithm>

namespace boulevard::streets {

float Draft::speed_m_s(End end) const {
  constexpr float kWalkingPaceMS = 1.3F;
  const PlanWay& source = way(end);
  const float own = end.at_start() ? source.speed_forward_m_s : source.speed_backward_m_s;
  return std::max(own > 0 ? own : std::max(source.speed_forward_m_s, source.speed_backward_m_s),
                  kWalkingPaceMS);
}

Place Draft::place(End end, double from_end_m, double left_m) const {
  const Polyline& line = link(end).line;
  const auto point = [&](size_t k) { return line[end.at_start() ? k : line.size() - 1 - k]; };
  for (size_t k = 0;; ++k) {
    const double piece_m = distance(point(k), point(k + 1));
    if (from_end_m <= piece_m || k + 2 == line.size()) {
      const Vec2 direction = piece_m > 0 ? (point(k + 1) - point(k)) / piece_m : Vec2{1, 0};
      return {point(k) + direction * from_end_m + left_of(direction) * left_m, direction};
    }
    from_end_m -= piece_m;
  }
}

void Draft::fix_stop_line(End end) {
  constexpr double kJustBeyondM = 0.06;  // A path keeps no shorter piece.
  const Place beyond = place(end, at(end).trim_m + kJustBeyondM);
  at(end).stop = {beyond.at - beyond.direction * kJustBeyondM, beyond.direction};
}

End Draft::next_round(End end) const {
  const std::vector<End>& ends = vertex(end).ends;
  const auto next = std::find(ends.begin(), ends.end(), end) + 1;
  return next == ends.end() ? ends.front() : *next;
}

void Draft::prefetch_links(const Cluster& cluster, bool their_arrays) const {
  for (const VertexId vertex : cluster.vertices) {
    for (const End end : vertices[vertex].ends) {
      const Link& own = link(end);
      if (!their_arrays) {
        prefetch(own);
        continue;
      }
      prefetch_lines(end.at_start() ? own.line.data() : &own.line.back());
      prefetch_lines(own.section.data());
    }
  }
}

void Draft::warn(std::string_view kind, std::string_view meaning, const Link& example) const {
  warnings.add(kind, meaning, {MapObject::Type::kWay, plan.ways[example.way].source_id});
}

}  // namespace boulevard::streets
