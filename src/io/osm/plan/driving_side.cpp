#include <map>

#include "base/maths.hpp"
#include "io/osm/plan/stages.hpp"
#include "io/osm/rules/access.hpp"
#include "io/osm/rules/speeds.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::osm {
namespace {

/// What the streets say of where they are.
struct Evidence {
  size_t streets = 0;
  std::map<std::string_view, size_t> speed_codes;
  size_t tagged_left = 0;
  size_t tagged_right = 0;
  double clockwise_turns = 0;  ///< In whole circles, along roundabouts.
  double anticlockwise_turns = 0;
};

/// Positive to the left, in whole circles.
double turns_along(const Draft& draft, const Line& line) {
  Polyline points;
  for (const NodeId node : line.nodes) extend(points, draft.at(node));
  if (points.size() > 3 && line.nodes.front() == line.nodes.back()) points.push_back(points[1]);
  double radians = 0;
  for (size_t k = 2; k < points.size(); ++k)
    radians += angle_between(points[k - 1] - points[k - 2], points[k] - points[k - 1]);
  return radians / (2 * maths::kPi);
}

Evidence gather_evidence(const Draft& draft) {
  Evidence evidence;
  for (const Line& line : draft.lines) {
    if (line.way_class > WayClass::kService) continue;
    const Tags tags = draft.data.tags_of(*line.source);
    ++evidence.streets;
    if (const std::string_view code = speed_code(tags); !code.empty())
      ++evidence.speed_codes[code.starts_with("uk") ? "gb" : code.substr(0, 2)];
    if (tags["driving_side"] == "left") ++evidence.tagged_left;
    if (tags["driving_side"] == "right") ++evidence.tagged_right;
    if (tags["junction"] != "roundabout" || is_no(tags["oneway"])) continue;
    const double turns =
        turns_along(draft, line) * (read_oneway(tags["oneway"]) == Direction::kBackward ? -1 : 1);
    (turns < 0 ? evidence.clockwise_turns : evidence.anticlockwise_turns) += std::fabs(turns);
  }
  return evidence;
}

/// Where the streets are thickest, roughly: one long road does not draw it away as it does the map's centre.
LonLat median_place(const Draft& draft) {
  if (draft.lines.empty()) return draft.plan.projection.origin;
  std::vector<Vec2> starts;
  starts.reserve(draft.lines.size());
  for (const Line& line : draft.lines) starts.push_back(draft.at(line.nodes.front()));
  return draft.plan.projection.to_lon_lat(median_of(std::move(starts)));
}

/// Editors offer other countries' codes in their menus, so a far country needs many streets to speak for it.
std::string country_code_by(const Evidence& evidence, LonLat place) {
  size_t coded = 0;
  for (const auto& [code, count] : evidence.speed_codes) coded += count;
  for (const auto& [code, count] : evidence.speed_codes) {
    if (count * 2 <= coded) continue;
    std::string named = country_with_code(code).code;
    if (count * 5 >= evidence.streets || (count >= 3 && is_near_country(place, named))) return named;
  }
  return country_code_at(place);
}

std::optional<Side> driving_side_by(const Evidence& evidence) {
  // On a few streets the tag marks exceptions, and so says the opposite of the rule.
  if (evidence.tagged_left * 2 > evidence.streets) return Side::kLeft;
  if (evidence.tagged_right * 2 > evidence.streets) return Side::kRight;
  // One ring drawn backwards must not turn a city round, but in a map of a few streets it is all there is.
  constexpr size_t kFewStreets = 100;
  const double least_turns = evidence.streets <= kFewStreets ? 0.4 : 1.5;
  if (evidence.clockwise_turns >= least_turns + 3 * evidence.anticlockwise_turns) return Side::kLeft;
  if (evidence.anticlockwise_turns >= least_turns + 3 * evidence.clockwise_turns) return Side::kRight;
  return std::nullopt;
}

}  // namespace

void choose_country(Draft& draft) {
  const Evidence evidence = gather_evidence(draft);
  draft.country = country_with_code(country_code_by(evidence, median_place(draft)));
  const Side inferred = driving_side_by(evidence).value_or(draft.country.driving_side);
  if (inferred != draft.country.driving_side && !draft.options.driving_side)
    draft.reporter(MapObject::Type::kWay, 0)(kSideFromTags);
  draft.country.driving_side = draft.options.driving_side.value_or(inferred);
  if (draft.country.driving_side == Side::kLeft && draft.country.priority == DefaultPriority::kFromTheRight)
    draft.country.priority = DefaultPriority::kThroughRoad;
  draft.plan.country = draft.country.code;
  draft.plan.driving_side = draft.country.driving_side;
  draft.plan.default_priority = draft.country.priority;
}

}  // namespace boulevard::osm
