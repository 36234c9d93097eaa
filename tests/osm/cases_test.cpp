#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "io/inspect/map_report.hpp"
#include "io/inspect/way_report.hpp"
#include "network/compile.hpp"
#include "osm/map_text.hpp"
#include "osm/plan_faults.hpp"
#include "routing/route_query.hpp"

namespace boulevard::osm {
namespace {

std::filesystem::path trap_folder() { return std::filesystem::path(BOULEVARD_SOURCE_DIR) / "tests/maps"; }

nlohmann::json expectations() {
  return nlohmann::json::parse(std::ifstream(trap_folder() / "expected.json"));
}

std::vector<std::string> trap_names() {
  const nlohmann::json traps = expectations();
  std::vector<std::string> names;
  for (const auto& trap : traps.items()) names.push_back(trap.key());
  return names;
}

void expect_route(const StreetPlan& plan, const Network& network, const nlohmann::json& want) {
  const auto place = [&](const char* end) { return LonLat{want[end][0], want[end][1]}; };
  const TravelMode mode = want["mode"] == "car" ? TravelMode::kCar : TravelMode::kWalk;
  const double length_m =
      find_route(network, plan.projection, mode, place("from"), place("to")).route.length_m;
  EXPECT_GE(length_m, want["min_m"].get<double>());
  EXPECT_LE(length_m, want["max_m"].get<double>());
}

void expect_way(const StreetPlan& plan, const std::string& kind, const nlohmann::json& want) {
  const nlohmann::json way = nlohmann::json::parse(to_json(pieces_of(plan, want["way"]).at(0)));
  if (kind == "speed_kmh") {
    EXPECT_NEAR(way[kind].get<double>(), want["value"].get<double>(), 0.5);
  } else {
    for (const char* direction : {"forward", "backward"}) EXPECT_EQ(way[kind][direction], want[direction]);
  }
}

class TrapMap : public testing::TestWithParam<std::string> {};

TEST_P(TrapMap, ImportsAsExpected) {
  const StreetPlan plan = read_osm(trap_folder() / GetParam());
  ASSERT_EQ(fault_of_plan(plan), "");
  const Network network = compile(plan);
  const nlohmann::json trap = expectations()[GetParam()];
  for (const nlohmann::json& check : trap["checks"]) {
    SCOPED_TRACE(check.dump());
    const std::string& kind = check.begin().key();
    if (kind == "route") {
      expect_route(plan, network, check[kind]);
    } else if (check[kind].is_object()) {
      expect_way(plan, kind, check[kind]);
    } else {
      EXPECT_EQ(nlohmann::json::parse(to_json(report_on_map(plan, network), false))[kind], check[kind]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Maps, TrapMap, testing::ValuesIn(trap_names()), [](const auto& trap) {
  std::string name = trap.param.substr(0, trap.param.find('.'));
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

}  // namespace
}  // namespace boulevard::osm
