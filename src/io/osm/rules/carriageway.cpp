#include "io/osm/rules/carriageway.hpp"

#include <algorithm>

#include "io/osm/rules/lanes.hpp"

namespace boulevard::osm {
namespace {

constexpr float kWidestLaneM = 4.5F;
constexpr float kOnlyLaneM = 3;  ///< A lane with none beside it needs room to each side.
constexpr float kCycleLaneM = 1.5F;
constexpr float kTwoWayCycleTrackM = 2.5F;

/// On the lean side, because a way that is too wide runs through its neighbours.
float default_lane_m(const Setting& setting) {
  const float extra_m = setting.country.wide_lanes ? 0.2F : 0;
  switch (setting.way_class) {
    case WayClass::kMotorway:
      return 3.4F + extra_m;
    case WayClass::kTrunk:
      return 3.2F + extra_m;
    case WayClass::kPrimary:
    case WayClass::kSecondary:
      return 3 + extra_m;
    case WayClass::kTertiary:
      return 2.9F + extra_m;
    case WayClass::kUnclassified:
    case WayClass::kResidential:
      return 2.75F + extra_m;
    default:
      return kNarrowestLaneM;
  }
}

std::string_view side_name(Side side) { return side == Side::kLeft ? "left" : "right"; }

/// The way that the outermost lane on a side runs.
Direction direction_at(const CrossSection& lanes, Side side) {
  return (side == Side::kLeft ? lanes.front() : lanes.back()).direction;
}

std::string_view cycleway_on(const Tags& tags, const CrossSection& lanes, Side side, const Setting& setting) {
  for (const std::string_view which : Literals{side_name(side), "both"})
    if (const std::string_view value = tags.joined({"cycleway", which}); !value.empty()) return value;
  const std::string_view value = tags["cycleway"];
  if (!setting.one_way) return value;
  // A one-way street has it on one side: at the kerb, or across from it for cyclists who ride against the
  // flow.
  const bool kerb = (side == setting.country.driving_side) ==
                    (direction_at(lanes, setting.country.driving_side) != Direction::kBackward);
  return kerb != value.starts_with("opposite") ? value : std::string_view();
}

std::optional<Strip> cycle_strip(const Tags& tags, std::string_view cycleway, Side side, Direction beside) {
  if (!is_one_of(cycleway, {"lane", "track", "opposite_lane", "opposite_track", "buffered_lane"}))
    return std::nullopt;
  const std::string_view oneway = side_value(tags, "cycleway", side, "oneway");
  Strip strip = {.kind = StripKind::kCycle, .direction = oneway.empty() ? beside : read_oneway(oneway)};
  if (cycleway.starts_with("opposite"))
    strip.direction = beside == Direction::kBackward ? Direction::kForward : Direction::kBackward;
  strip.width_m = width_or(side_value(tags, "cycleway", side, "width"),
                           is_no(oneway) ? kTwoWayCycleTrackM : kCycleLaneM, 0.8F, 4);
  return strip;
}

/// Reads `parking:SIDE=lane` with its orientation, and the older `parking:lane:SIDE=parallel`. Bays beside
/// the street and cars on the sidewalk take none of the carriageway.
float parking_width_m(const Tags& tags, Side side) {
  if (!tags.any_key_contains("parking:")) return 0;
  std::string_view orientation = side_value(tags, "parking:lane", side);
  std::string_view position = side_value(tags, "parking", side);
  if (is_one_of(orientation,
                {"parallel", "diagonal", "perpendicular", "marked", "inline", "orthogonal", "yes"})) {
    position = side_value(tags, "parking:lane", side, orientation);
    if (position.empty()) position = "lane";
  } else {
    orientation = side_value(tags, "parking", side, "orientation");
  }
  if (!is_one_of(position, {"lane", "on_street", "yes", "half_on_kerb", "painted_area_only"})) return 0;
  float width_m = 2;
  if (orientation == "diagonal") width_m = 4.5F;
  if (is_one_of(orientation, {"perpendicular", "orthogonal"})) width_m = 5;
  return width_or(side_value(tags, "parking", side, "width"),
                  position == "half_on_kerb" ? width_m / 2 : width_m, 1, 6);
}

float shoulder_width_m(const Tags& tags, Side side, Direction beside, const Setting& setting) {
  const std::string_view value = side_value(tags, "shoulder", side);
  const bool kerb =
      !setting.one_way || (side == setting.country.driving_side) == (beside != Direction::kBackward);
  const bool by_default =
      setting.way_class == WayClass::kMotorway && !setting.slip_road && !tags.affirms("tunnel");
  const bool named =
      value == side_name(side) || value == "both" || (is_yes(value) && (kerb || value != tags["shoulder"]));
  if (!named && !(value.empty() && by_default && kerb)) return 0;
  return width_or(side_value(tags, "shoulder", side, "width"), setting.way_class <= WayClass::kTrunk ? 2 : 1,
                  0.3F, 4);
}

/// From the outermost lane outwards. Parked cars stand outside a cycle lane and inside a cycle track.
CrossSection roadside(const Tags& tags, const CrossSection& lanes, Side side, const Setting& setting) {
  const Direction beside = direction_at(lanes, side);
  const bool listed = std::any_of(lanes.begin(), lanes.end(), [&](const Strip& strip) {
    return strip.kind == StripKind::kCycle && strip.direction == beside;
  });
  const std::string_view cycleway = listed ? std::string_view() : cycleway_on(tags, lanes, side, setting);
  CrossSection strips;
  if (const float width_m = parking_width_m(tags, side); width_m > 0)
    strips.push_back({.kind = StripKind::kParking, .direction = beside, .width_m = width_m});
  if (const std::optional<Strip> cycle = cycle_strip(tags, cycleway, side, beside))
    strips.insert(cycleway.ends_with("track") ? strips.end() : strips.begin(), *cycle);
  if (const float width_m = shoulder_width_m(tags, side, beside, setting); width_m > 0)
    strips.push_back({.kind = StripKind::kShoulder, .width_m = width_m});
  return strips;
}

/// Lanes with no width of their own share what the rest leaves of a mapped width. What they cannot use
/// becomes a shoulder on each side.
void fit_lanes(CrossSection& section, float lane_m, std::optional<double> whole_m) {
  float taken_m = 0;
  float open_lanes = 0;
  for (Strip& strip : section) {
    if (strip.kind == StripKind::kCycle)
      strip.width_m = strip.width_m > 0 ? std::clamp(strip.width_m, 0.8F, 4.0F) : kCycleLaneM;
    if (strip.kind == StripKind::kLane && strip.width_m > 0)
      strip.width_m = std::clamp(strip.width_m, kNarrowestLaneM, kWidestLaneM);
    taken_m += strip.width_m;
    if (strip.width_m == 0) ++open_lanes;
  }
  if (open_lanes == 0) return;
  const float left_m = whole_m ? static_cast<float>(*whole_m) - taken_m : lane_m * open_lanes;
  const float each_m = whole_m ? std::clamp(left_m / open_lanes, kNarrowestLaneM, kWidestLaneM) : lane_m;
  for (Strip& strip : section)
    if (strip.width_m == 0) strip.width_m = each_m;
  // Far more than the lanes can use is the width between the buildings, mapped by mistake.
  const float spare_m = (left_m - each_m * open_lanes) / 2;
  if (spare_m < 0.1F || spare_m > 3) return;
  section.insert(section.begin(), {.kind = StripKind::kShoulder, .width_m = spare_m});
  section.push_back(section.front());
}

}  // namespace

CrossSection read_carriageway(const Tags& tags, const Access& access, const Setting& setting,
                              const Reporter& report) {
  CrossSection section = read_lanes(tags, access, setting, report);
  const float lane_m = std::max(default_lane_m(setting), section.size() == 1 ? kOnlyLaneM : 0);
  const CrossSection left = roadside(tags, section, Side::kLeft, setting);
  const CrossSection right = roadside(tags, section, Side::kRight, setting);
  section.insert(section.begin(), left.rbegin(), left.rend());
  section.insert(section.end(), right.begin(), right.end());
  const std::string_view width = tags.first({"width:carriageway", "width", "est_width"});
  const std::optional<double> whole_m = parse_length_m(width);
  if (!width.empty() && !whole_m) report(kValueUnreadable);
  fit_lanes(section, lane_m, whole_m);
  return section;
}

std::string_view side_value(const Tags& tags, std::string_view key, Side side, std::string_view detail) {
  for (const std::string_view which : Literals{side_name(side), "both", ""})
    if (const std::string_view value = tags.joined({key, which, detail}); !value.empty()) return value;
  return {};
}

float width_or(std::string_view value, float default_m, float least_m, float most_m) {
  return std::clamp(static_cast<float>(parse_length_m(value).value_or(default_m)), least_m, most_m);
}

}  // namespace boulevard::osm
