#include "io/osm/rules/nodes.hpp"

#include "io/osm/rules/access.hpp"

namespace boulevard::osm {
namespace {

bool mentions(std::string_view list, Literals words) {
  for (const std::string_view word : split(list, ";"))
    if (is_one_of(word, words)) return true;
  return false;
}

Control read_control(const Tags& tags) {
  const std::string_view highway = tags["highway"];
  if (mentions(highway, {"traffic_signals"})) {
    // These stop nobody in ordinary traffic.
    const bool idle = is_one_of(tags["traffic_signals"], {"blinker", "emergency", "ramp_meter", "bridge",
                                                          "level_crossing", "continuous_green", "no"});
    return idle ? Control::kNone : Control::kSignal;
  }
  if (mentions(highway, {"stop"})) return tags["stop"] == "all" ? Control::kAllWayStop : Control::kStop;
  if (mentions(highway, {"give_way"})) return Control::kGiveWay;
  return highway == "mini_roundabout" ? Control::kMiniRoundabout : Control::kNone;
}

}  // namespace

CrossingKind read_crossing(const Tags& tags) {
  const std::string_view crossing = tags["crossing"];
  const std::string_view markings = tags["crossing:markings"];
  const std::string_view signals = tags["crossing:signals"];
  const Literals signalled = {"traffic_signals", "signals", "controlled", "pelican",
                              "puffin",          "toucan",  "pegasus",    "hawk"};
  if (is_one_of(crossing, {"no", "impossible"})) return CrossingKind::kForbidden;
  if (tags.affirms("crossing:signals") ||
      (!is_no(signals) && (mentions(crossing, signalled) || mentions(tags["crossing_ref"], signalled))))
    return CrossingKind::kSignal;
  if (is_no(markings) || mentions(crossing, {"unmarked", "informal"})) return CrossingKind::kUnmarked;
  if (!markings.empty() || mentions(crossing, {"zebra", "marked", "uncontrolled"}) ||
      is_one_of(tags["crossing_ref"], {"zebra", "tiger"}))
    return CrossingKind::kZebra;
  return crossing.empty() ? CrossingKind::kNone : CrossingKind::kUnmarked;
}

void read_node(const Tags& tags, PlanNode& node) {
  node.control = read_control(tags);
  const std::string_view faces =
      tags.first({"traffic_signals:direction", "stop:direction", "give_way:direction", "direction"});
  if (node.control != Control::kNone && faces == "forward") node.faces = Direction::kForward;
  if (node.control != Control::kNone && faces == "backward") node.faces = Direction::kBackward;
  // On a track's node, `crossing` describes the way over the rails.
  if (!tags.has("railway") || tags.has("highway")) node.crossing = read_crossing(tags);
  // A crossing that someone thought worth mapping is usually a marked one.
  if (node.crossing == CrossingKind::kNone && mentions(tags["highway"], {"crossing"}))
    node.crossing = CrossingKind::kZebra;
  const bool for_walkers = is_one_of(tags["traffic_signals"], {"pedestrian_crossing", "crossing"});
  if (node.control == Control::kSignal && (for_walkers || node.crossing > CrossingKind::kForbidden))
    node.crossing = CrossingKind::kSignal;
  node.barred = read_barrier(tags);
}

}  // namespace boulevard::osm
