#include "io/osm/rules/ways.hpp"

#include <algorithm>

#include "base/units.hpp"
#include "io/osm/rules/carriageway.hpp"
#include "io/osm/rules/nodes.hpp"
#include "io/osm/rules/speeds.hpp"

namespace boulevard::osm {
namespace {

constexpr float kVergeM = 1;
constexpr float kNarrowestWalkM = 1;  ///< Two people can just pass.
constexpr int kHighestLevel = 20;

Roadside read_roadside(const Tags& tags, Side side) {
  std::string_view value = side_value(tags, "sidewalk", side);
  if (value.empty() && is_one_of(tags["footway"], {"both", "left", "right"})) value = tags["footway"];
  if (value == "separate") return Roadside::kDrawnApart;
  if (is_yes(value) || is_one_of(value, {"both", "lane", side == Side::kLeft ? "left" : "right"}))
    return Roadside::kSidewalk;
  if (is_no(value) || is_one_of(value, {"left", "right"})) return Roadside::kNoSidewalk;
  // Whoever mapped the other side alone would have mapped a sidewalk here too.
  const std::string_view across = tags[side == Side::kLeft ? "sidewalk:right" : "sidewalk:left"];
  return is_yes(across) || across == "separate" ? Roadside::kNoSidewalk : Roadside::kUnmapped;
}

bool usually_has_sidewalks(const Setting& setting) {
  if (setting.way_class == WayClass::kPedestrian) return true;
  if (setting.way_class > WayClass::kResidential || !setting.urban) return false;
  return setting.way_class <= WayClass::kTertiary || setting.country.residential_sidewalks;
}

std::optional<Strip> walkers_strip(const Tags& tags, const DraftWay& way, Side side, const Setting& setting) {
  const Roadside here = way.sides[side == Side::kLeft ? 0 : 1];
  const Roadside across = way.sides[side == Side::kLeft ? 1 : 0];
  if (here == Roadside::kDrawnApart) return std::nullopt;
  if (here == Roadside::kSidewalk || (here == Roadside::kUnmapped && usually_has_sidewalks(setting))) {
    Strip sidewalk = default_sidewalk(setting.way_class);
    sidewalk.width_m =
        width_or(side_value(tags, "sidewalk", side, "width"), sidewalk.width_m, kNarrowestWalkM, 12);
    return sidewalk;
  }
  // Nobody walks in the traffic of a main road that has a sidewalk on its other side.
  if (across == Roadside::kDrawnApart ||
      (across == Roadside::kSidewalk && setting.way_class <= WayClass::kTertiary))
    return std::nullopt;
  return Strip{.kind = StripKind::kVerge, .modes = kWalk, .width_m = kVergeM};
}

void add_walkers_strips(const Tags& tags, const Setting& setting, const Reporter& report, DraftWay& way) {
  way.sides = {read_roadside(tags, Side::kLeft), read_roadside(tags, Side::kRight)};
  if (!way.open_to_walkers) {
    if (tags["foot"] != "use_sidepath") return;
    // This bans the carriageway, not a sidewalk that is mapped on the street itself.
    for (Roadside& side : way.sides)
      if (side != Roadside::kSidewalk) side = Roadside::kDrawnApart;
  }
  if (way.sides[0] == Roadside::kUnmapped && way.sides[1] == Roadside::kUnmapped &&
      setting.way_class <= WayClass::kResidential)
    report(kSidewalksGuessed);
  if (const std::optional<Strip> left = walkers_strip(tags, way, Side::kLeft, setting))
    way.section.insert(way.section.begin(), *left);
  if (const std::optional<Strip> right = walkers_strip(tags, way, Side::kRight, setting))
    way.section.push_back(*right);
}

void set_speeds(const Tags& tags, const Setting& setting, const Reporter& report, DraftWay& way) {
  const std::optional<float> forward = tagged_speed_kmh(tags, "forward", setting);
  const std::optional<float> backward = tagged_speed_kmh(tags, "backward", setting);
  if (!forward && !backward && setting.way_class <= WayClass::kResidential)
    report(is_one_of(tags["maxspeed"], {"", "none", "signals", "variable"}) ? kSpeedGuessed
                                                                            : kValueUnreadable);
  const float otherwise = default_speed_kmh(tags, setting);
  way.speed_forward_m_s = from_kmh(forward.value_or(backward.value_or(otherwise)));
  way.speed_backward_m_s = from_kmh(backward.value_or(forward.value_or(otherwise)));
}

bool is_urban(const Tags& tags, const Setting& setting) {
  constexpr float kFastestUrbanKmh = 60;
  constexpr float kSlowestRuralKmh = 80;
  if (setting.way_class == WayClass::kResidential) return true;
  const std::optional<float> kmh = tagged_speed_kmh(tags, "forward", setting);
  if (kmh && *kmh >= kSlowestRuralKmh) return false;
  return setting.urban || (kmh && *kmh <= kFastestUrbanKmh) || is_yes(tags["lit"]);
}

void make_street(const Tags& tags, const Access& access, Setting setting, const Reporter& report,
                 DraftWay& way) {
  setting.one_way =
      ((access.forward ^ access.backward) & kCar) != 0 || access.forward == 0 || access.backward == 0;
  setting.urban = is_urban(tags, setting);
  way.section = read_carriageway(tags, access, setting, report);
  add_walkers_strips(tags, setting, report, way);
  set_speeds(tags, setting, report, way);
  if (way.way_class >= WayClass::kPedestrian) way.way_class = WayClass::kService;
  way.slip_road = setting.slip_road;
  // On a `junction=circular` the ring has no priority of its own.
  way.roundabout = tags["junction"] == "roundabout" && setting.one_way;
  way.priority_road =
      is_one_of(tags.first({"priority_road", "priority_road:forward", "priority_road:backward"}),
                {"designated", "yes_unposted", "yes"});
  way.local_access = access.local;
}

void make_footway(const Tags& tags, DraftWay& way) {
  const std::string_view role = tags.first({"footway", "path", "cycleway"});
  // A street that is closed to traffic is a pedestrian one.
  if (way.way_class < WayClass::kPedestrian)
    way.way_class = way.way_class == WayClass::kService ? WayClass::kFootway : WayClass::kPedestrian;
  way.drawn_sidewalk = role == "sidewalk" || is_yes(tags["is_sidepath"]);
  if (role == "crossing" || tags["highway"] == "crossing")
    way.crossing = std::max(CrossingKind::kUnmarked, read_crossing(tags));
  float default_m = way.way_class == WayClass::kPedestrian ? 5 : 2;
  if (way.crossing != CrossingKind::kNone || is_one_of(tags["highway"], {"track", "service"})) default_m = 3;
  const float width_m =
      width_or(tags.first({"footway:width", "width", "est_width"}), default_m, kNarrowestWalkM, 40);
  way.section = {{.kind = StripKind::kFootway, .modes = kWalk, .width_m = width_m}};
}

void make_track(const Tags& tags, const Setting& setting, const Reporter& report, DraftWay& way) {
  const bool tram = way.way_class == WayClass::kTramway;
  way.section = {{.kind = StripKind::kTrack,
                  .direction = read_oneway(tags["oneway"]),
                  .modes = tram ? kTram : kTrain,
                  .width_m = tram ? 2.6F : 3.2F}};
  set_speeds(tags, setting, report, way);
  const std::string_view kind = tags["railway"];
  way.rail = is_one_of(kind, {"subway", "monorail"}) ? RailKind::kMetro : RailKind::kRailway;
  if (is_one_of(kind, {"tram", "light_rail", "funicular"}))
    way.rail = tram ? RailKind::kTram : RailKind::kLightRail;
  // Hardly any metro has a single track, though many are drawn as one line.
  way.double_track = parse_whole(tags["tracks"], 1, 99).value_or(way.rail == RailKind::kMetro ? 2 : 1) > 1;
  way.local_access = tags.has("service");
}

bool is_underground(const Tags& tags) {
  return (tags.affirms("tunnel") &&
          !is_one_of(tags["tunnel"], {"building_passage", "avalanche_protector", "covered"})) ||
         tags["location"] == "underground";
}

bool has_conditional_rule(const Tags& tags) {
  return !tags.first({"access:conditional", "vehicle:conditional", "motor_vehicle:conditional",
                      "motorcar:conditional", "foot:conditional", "oneway:conditional",
                      "maxspeed:conditional"})
              .empty();
}

}  // namespace

bool DraftWay::carries(Modes modes) const {
  return std::any_of(section.begin(), section.end(),
                     [&](const Strip& strip) { return (strip.modes & modes) != 0; });
}

bool DraftWay::carries(Modes modes, Direction direction) const {
  return std::any_of(section.begin(), section.end(), [&](const Strip& strip) {
    return (strip.modes & modes) != 0 &&
           (strip.direction == direction || strip.direction == Direction::kBoth);
  });
}

float DraftWay::carriageway_m() const {
  float width_m = 0;
  for (const Strip& strip : section)
    if (strip.kind != StripKind::kSidewalk && strip.kind != StripKind::kVerge) width_m += strip.width_m;
  return width_m;
}

std::optional<WayClass> highway_class(const Tags& tags) {
  std::string_view value = tags["highway"];
  if (value.empty()) return std::nullopt;
  value = trimmed(value.substr(0, value.find(';')));
  if (value.ends_with("_link")) value.remove_suffix(std::string_view("_link").size());
  if (value == "motorway") return WayClass::kMotorway;
  if (value == "trunk") return WayClass::kTrunk;
  if (value == "primary") return WayClass::kPrimary;
  if (value == "secondary") return WayClass::kSecondary;
  if (value == "tertiary") return WayClass::kTertiary;
  if (is_one_of(value, {"unclassified", "road", "busway", "bus_guideway", "minor"}))
    return WayClass::kUnclassified;
  if (value == "residential") return WayClass::kResidential;
  if (value == "living_street") return WayClass::kLivingStreet;
  if (value == "service") return WayClass::kService;
  if (value == "pedestrian") return WayClass::kPedestrian;
  if (value == "steps") return WayClass::kSteps;
  if (is_one_of(value, {"footway", "path", "trail", "cycleway", "bridleway", "track", "corridor", "crossing",
                        "platform"}))
    return WayClass::kFootway;
  return std::nullopt;
}

bool is_idle_highway(const Tags& tags) {
  return is_one_of(tags["highway"],
                   {"abandoned", "disused", "razed", "no", "raceway", "escape", "elevator", "bus_stop",
                    "rest_area", "services", "emergency_bay", "traffic_island", "via_ferrata"});
}

std::optional<WayClass> railway_class(const Tags& tags) {
  const std::string_view value = tags["railway"];
  if (value == "tram") return WayClass::kTramway;
  if (is_one_of(value, {"rail", "light_rail", "subway", "narrow_gauge", "monorail", "funicular"}))
    return WayClass::kRailway;
  return std::nullopt;
}

int8_t read_level(const Tags& tags) {
  // A passage through a building is on the ground, though mappers often put it a layer under the building.
  if (tags["tunnel"] == "building_passage" && !tags.affirms("bridge") && tags["layer"] == "-1" &&
      !tags.has("level"))
    return 0;
  int level = parse_whole(tags["layer"], -kHighestLevel, kHighestLevel).value_or(0);
  if (level == 0 && tags["level"].find(';') == std::string_view::npos)
    level = parse_whole(tags["level"], -kHighestLevel, kHighestLevel).value_or(0);
  if (level == 0 && tags.affirms("bridge") && !tags.has("layer")) level = 1;
  if (level == 0 && is_underground(tags) && !tags.has("layer")) level = -1;
  return static_cast<int8_t>(level);
}

std::optional<DraftWay> read_way(const Tags& tags, WayClass way_class, const Country& country, bool dense,
                                 const Reporter& report) {
  DraftWay way;
  way.name = tags["name"];
  way.way_class = way_class;
  way.level = read_level(tags);
  way.bridge = tags.affirms("bridge");
  way.tunnel = is_underground(tags);
  way.width_mapped = !tags.first({"width", "width:carriageway", "width:lanes"}).empty();
  way.lanes_mapped = tags.any_key_contains("lanes");
  const Setting setting = {country, way_class, tags["highway"].ends_with("_link"), dense};
  if (way_class >= WayClass::kTramway) {
    make_track(tags, setting, report, way);
    return way;
  }
  if (has_conditional_rule(tags)) report(kConditionIgnored);
  const Access access = read_access(tags, way_class, country, report);
  way.open_to_walkers = access.walk;
  if ((access.forward | access.backward) != 0) {
    make_street(tags, access, setting, report, way);
  } else if (access.walk) {
    make_footway(tags, way);
  } else {
    if (!is_one_of(tags["highway"], {"cycleway", "bridleway"})) report(kWayClosed);
    return std::nullopt;
  }
  return way;
}

Strip default_sidewalk(WayClass way_class) {
  return {.kind = StripKind::kSidewalk,
          .modes = kWalk,
          .width_m = way_class <= WayClass::kSecondary ? 2.2F : 1.8F};
}

}  // namespace boulevard::osm
