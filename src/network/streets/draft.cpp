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
  const Place found = place_along(link(end).line, along_m(end, from_end_m));
  const Vec2 direction = end.at_start() ? found.direction : -found.direction;
  return {found.at + left_of(direction) * left_m, direction};
}

Vec2 Draft::heading(End end) const {
  constexpr double kLookAheadM = 8;
  const Polyline& line = link(end).line;
  const Vec2 from = end.at_start() ? line.front() : line.back();
  if (line.size() == 2) return unit((end.at_start() ? line.back() : line.front()) - from);
  return unit(place(end, std::min(kLookAheadM, link(end).length_m / 2)).at - from);
}

End Draft::next_round(End end) const {
  const std::vector<End>& ends = vertex(end).ends;
  const auto next = std::find(ends.begin(), ends.end(), end) + 1;
  return next == ends.end() ? ends.front() : *next;
}

void Draft::warn(std::string_view kind, std::string_view meaning, const Link& example) const {
  warnings.add(kind, meaning, {MapObject::Type::kWay, plan.ways[example.way].source_id});
}

}  // namespace boulevard::streets
