#include "scene/live/gazetteer.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "network/geometry/box_grid.hpp"

namespace boulevard::live {
namespace {

/// A street goes on across a square or a river this wide.
constexpr double kSamePlaceM = 300;
constexpr std::array kAreaNames = {"square", "park", "water"};

struct NamedPlace {
  Box box;
  const char* kind = "";
  std::vector<uint32_t> streets;
};

/// Joins `added` with all that it comes near.
void add_place(std::vector<NamedPlace>& namesakes, NamedPlace added) {
  while (true) {
    const auto near = std::find_if(namesakes.begin(), namesakes.end(), [&](const NamedPlace& other) {
      return other.box.meets(added.box.grown(kSamePlaceM));
    });
    if (near == namesakes.end()) break;
    added.box.add(near->box.low);
    added.box.add(near->box.high);
    added.streets.insert(added.streets.end(), near->streets.begin(), near->streets.end());
    if (!near->streets.empty()) added.kind = near->kind;
    namesakes.erase(near);
  }
  namesakes.push_back(std::move(added));
}

}  // namespace

Message gazetteer_message(const StreetPlan& plan, const Network& network) {
  Table<NamedPlace> ways(plan.ways.size());
  for (uint32_t k = 0; k < network.streets.count(); ++k) ways[network.streets[k].way].streets.push_back(k);
  std::map<std::string_view, std::vector<NamedPlace>> places;
  for (uint32_t k = 0; k < plan.ways.count(); ++k) {
    const PlanWay& way = plan.ways[k];
    if (way.name.empty() || way.way_class > WayClass::kSteps) continue;
    for (const NodeId node : way.nodes) ways[k].box.add(plan.nodes[node].at);
    ways[k].kind = way.way_class < WayClass::kPedestrian ? "street" : "footway";
    add_place(places[way.name], std::move(ways[k]));
  }
  for (const Area& area : plan.areas) {
    if (area.name.empty()) continue;
    add_place(places[area.name],
              {box_of(area.shape.outer), kAreaNames.at(static_cast<size_t>(area.kind)), {}});
  }

  Json out;
  Json& list = out["places"] = Json::array();
  for (const auto& [name, namesakes] : places) {
    for (const NamedPlace& place : namesakes) {
      Json& item = list.emplace_back();
      item["name"] = std::string(name);
      item["kind"] = place.kind;
      item["streets"] = place.streets;
      item["box"] = std::vector{tenths(place.box.low.x), tenths(place.box.low.y), tenths(place.box.high.x),
                                tenths(place.box.high.y)};
    }
  }
  return json_message("places", std::move(out));
}

}  // namespace boulevard::live
