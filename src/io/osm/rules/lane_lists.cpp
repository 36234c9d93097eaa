#include "io/osm/rules/lane_lists.hpp"

#include <algorithm>

namespace boulevard::osm {
namespace {

constexpr size_t kLongestLaneList = 32;
constexpr float kNarrowestCarM = 1.8F;

/// A merge arrow says that the lane ends, not that it turns.
Arrows parse_arrows(std::string_view value) {
  Arrows arrows = 0;
  for (const std::string_view word : split(value, ";,")) {
    if (word == "reverse") arrows |= kArrowReverse;
    if (word == "left" || word == "sharp_left") arrows |= kArrowLeft;
    if (word == "slight_left") arrows |= kArrowSlightLeft;
    if (word == "through" || word == "straight") arrows |= kArrowThrough;
    if (word == "slight_right") arrows |= kArrowSlightRight;
    if (word == "right" || word == "sharp_right") arrows |= kArrowRight;
  }
  return arrows;
}

class LaneLists {
 public:
  LaneLists(const Tags& tags, std::string_view direction) : tags_(tags), direction_(direction) {
    for (const std::string_view key : Literals{"turn", "bus", "psv", "hov", "motorcar", "motor_vehicle",
                                               "vehicle", "access", "bicycle", "width"})
      size_ = std::max(size_, list(key).size());
  }

  size_t size() const { return size_; }
  std::vector<std::string_view> list(std::string_view key) const {
    return split(tags_.joined({key, "lanes", direction_}), "|");
  }

  /// The entry for a lane in the first of these lists that has one. A list that is too short cannot be lined
  /// up.
  std::string_view entry(Literals keys, size_t lane) const {
    for (const std::string_view key : keys)
      if (const std::vector<std::string_view> entries = list(key);
          entries.size() == size_ && !entries[lane].empty())
        return entries[lane];
    return {};
  }

 private:
  Tags tags_;
  std::string_view direction_;
  size_t size_ = 0;
};

Strip listed_strip(const LaneLists& lists, size_t lane) {
  const std::string_view car = lists.entry({"motorcar", "motor_vehicle", "vehicle", "access"}, lane);
  const std::string_view bus = lists.entry({"bus", "psv"}, lane);
  const bool shut = is_one_of(car, {"no", "psv", "bus", "private"});
  const bool invited = is_one_of(car, {"yes", "designated"});
  const bool reserved = bus == "designated" || lists.entry({"hov"}, lane) == "designated";
  const bool cycle = lists.entry({"bicycle"}, lane) == "designated" || car == "discouraged" ||
                     lists.entry({"cycleway"}, lane) == "lane";
  const auto width_m = static_cast<float>(parse_length_m(lists.entry({"width"}, lane)).value_or(0));
  const bool too_narrow = width_m > 0 && width_m < kNarrowestCarM;
  if (too_narrow || (cycle && !invited && !reserved && bus != "yes"))
    return {.kind = StripKind::kCycle, .width_m = width_m};
  return {.modes = shut || (reserved && !invited) ? kBus : kMotor, .width_m = width_m};
}

}  // namespace

std::vector<Strip> read_lane_lists(const Tags& tags, std::string_view direction) {
  if (!tags.any_key_contains(":lanes")) return {};
  const LaneLists lists(tags, direction);
  if (lists.size() > kLongestLaneList) return {};
  std::vector<Strip> strips;
  size_t motor_lanes = 0;
  for (size_t lane = 0; lane < lists.size(); ++lane) {
    strips.push_back(listed_strip(lists, lane));
    if (strips.back().kind == StripKind::kLane) ++motor_lanes;
  }
  const std::vector<std::string_view> turns = lists.list("turn");
  if (turns.size() != strips.size() && turns.size() != motor_lanes) return strips;
  const bool marked =
      std::any_of(turns.begin(), turns.end(), [](std::string_view turn) { return parse_arrows(turn) != 0; });
  size_t next = 0;
  for (Strip& strip : strips) {
    if (strip.kind != StripKind::kLane && turns.size() != strips.size()) continue;
    const Arrows arrows = parse_arrows(turns[next++]);
    // Beside lanes with arrows, one without goes straight on.
    if (strip.kind == StripKind::kLane && marked) strip.arrows = arrows != 0 ? arrows : kArrowThrough;
  }
  return strips;
}

}  // namespace boulevard::osm
