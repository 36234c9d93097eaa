#include "io/inspect/map_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "io/formats.hpp"
#include "io/text/json_writer.hpp"
#include "io/text/names.hpp"

namespace boulevard {
namespace {

constexpr size_t kExamplesInText = 3;

/// An editor gives negative ids to objects that have not been uploaded, so those have no page.
std::string address_of(MapObject object, bool link) {
  const char* type = "way";
  if (object.type == MapObject::Type::kNode) type = "node";
  if (object.type == MapObject::Type::kRelation) type = "relation";
  return fmt::format("{}{}/{}", link && object.id > 0 ? "https://www.openstreetmap.org/" : "", type,
                     object.id);
}

std::vector<std::string> examples_of(const Warnings::Group& group, bool links) {
  std::vector<std::string> addresses;
  for (const MapObject example : group.examples) {
    const std::string address = address_of(example, links);
    if (std::find(addresses.begin(), addresses.end(), address) == addresses.end())
      addresses.push_back(address);
  }
  return addresses;
}

std::vector<Warnings::Group> commonest_first(const Warnings& warnings) {
  auto groups = warnings.groups();
  std::stable_sort(groups.begin(), groups.end(),
                   [](const auto& a, const auto& b) { return a.count > b.count; });
  return groups;
}

void measure_walkways(const StreetPlan& plan, const Network& network, MapReport& report) {
  for (const Walkway& walkway : network.walkways) {
    const double km = walkway.path.length_m / 1000.0;
    if (walkway.kind == WalkwayKind::kSidewalk) report.sidewalk_km += km;
    if (walkway.kind == WalkwayKind::kFootway || walkway.kind == WalkwayKind::kSteps) {
      (walkway.way && plan.ways[walkway.way].drawn_sidewalk ? report.sidewalk_km : report.footway_km) += km;
    }
  }
}

}  // namespace

MapReport report_on_map(const StreetPlan& plan, const Network& network, const PlacesSurvey* survey) {
  MapReport report;
  for (const Junction& junction : network.junctions) {
    if (junction.arms.count < 3) continue;
    ++report.junctions;
    if (junction.kind == JunctionKind::kSignal) ++report.signal_junctions;
  }
  report.crossings = network.crossings.count();
  report.buildings = static_cast<uint32_t>(plan.buildings.size());
  for (const Road& road : network.roads) report.lane_km += car_lane_m(network, road) / 1000;
  measure_walkways(plan, network, report);
  report.driving_side = plan.driving_side;
  report.country = plan.country;
  report.projection = plan.projection.proj_string();
  report.warnings = network.warnings;
  report.unreachable = find_unreachable(network, report.warnings);
  report.survey = survey;
  warn_of_bare_streets(plan, report.warnings);
  if (survey != nullptr) warn_of_shared_doors(plan, *survey, report.warnings);
  return report;
}

std::string to_json(const MapReport& report, bool links) {
  std::string text;
  JsonWriter json(text, 2);
  json.object().key("format").integer(kResultFormat);
  json.key("junctions").integer(report.junctions).key("signal_junctions").integer(report.signal_junctions);
  json.key("crossings").integer(report.crossings).key("buildings").integer(report.buildings);
  json.key("lane_km").decimal(report.lane_km, 3).key("sidewalk_km").decimal(report.sidewalk_km, 3);
  json.key("footway_km").decimal(report.footway_km, 3).key("unreachable").object();
  json.key("lane_km").decimal(report.unreachable.lane_km, 3);
  json.key("walkway_km").decimal(report.unreachable.walkway_km, 3).end();
  if (report.survey != nullptr) write_totals(json, *report.survey);
  if (!report.lines.empty()) write_lines(json.key("lines"), report.lines);
  json.key("driving_side").text(name_of(report.driving_side)).key("country").text(report.country);
  json.key("projection").text(report.projection).key("warnings").array();
  for (const Warnings::Group& group : commonest_first(report.warnings)) {
    json.object().key("kind").text(group.kind).key("count").integer(group.count);
    json.key("meaning").text(group.meaning).key("examples").array();
    for (const std::string& address : examples_of(group, links)) json.text(address);
    json.end().end();
  }
  json.end().end();
  return text;
}

std::string to_text(const MapReport& report, bool links) {
  std::string text = fmt::format(
      "Driving side  {}{}\n"
      "Junctions     {}, of which {} have signals\n"
      "Lanes         {:.1f} km, of which {:.1f} km cannot be reached or left\n"
      "Walkways      {:.1f} km of sidewalk and {:.1f} km of footway; {:.1f} km cannot be reached\n"
      "Crossings     {}\n"
      "Buildings     {}\n",
      name_of(report.driving_side), report.country.empty() ? "" : " (" + report.country + ")",
      report.junctions, report.signal_junctions, report.lane_km, report.unreachable.lane_km,
      report.sidewalk_km, report.footway_km, report.unreachable.walkway_km, report.crossings,
      report.buildings);
  if (report.survey != nullptr) text += totals_text(*report.survey);
  text += to_text(report.lines);
  if (!report.warnings.groups().empty()) text += "\nGuessed, dropped or out of reach:\n";
  for (const Warnings::Group& group : commonest_first(report.warnings)) {
    text += fmt::format("{:>7}  {}: {}\n", group.count, group.kind, group.meaning);
    const auto addresses = examples_of(group, links);
    for (size_t k = 0; k < std::min(addresses.size(), kExamplesInText); ++k) {
      text += fmt::format("{:>9}{}\n", "", addresses[k]);
    }
  }
  return text;
}

}  // namespace boulevard
