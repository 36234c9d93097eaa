#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "boulevard/boulevard.hpp"

namespace {

using boulevard::Material;
using boulevard::Mesh;
using boulevard::Position;

/// A street, and a building 0.001° square and 9 m high with a courtyard half as wide.
constexpr std::string_view kCourtyardMap = R"(<osm version="0.6">
<node id="1" lon="-0.001" lat="-0.0003"/><node id="2" lon="0.002" lat="-0.0003"/>
<node id="3" lon="0" lat="0"/><node id="4" lon="0.001" lat="0"/>
<node id="5" lon="0.001" lat="0.001"/><node id="6" lon="0" lat="0.001"/>
<node id="7" lon="0.0002" lat="0.0002"/><node id="8" lon="0.0007" lat="0.0002"/>
<node id="9" lon="0.0007" lat="0.0007"/><node id="10" lon="0.0002" lat="0.0007"/>
<way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
<way id="2"><nd ref="3"/><nd ref="4"/><nd ref="5"/><nd ref="6"/><nd ref="3"/></way>
<way id="3"><nd ref="7"/><nd ref="8"/><nd ref="9"/><nd ref="10"/><nd ref="7"/></way>
<relation id="1"><member type="way" ref="2" role="outer"/><member type="way" ref="3" role="inner"/>
<tag k="type" v="multipolygon"/><tag k="building" v="yes"/><tag k="height" v="9"/></relation></osm>)";

using Triangle = std::array<Position, 3>;

std::vector<Triangle> triangles_of(const std::vector<Mesh>& meshes, Material material) {
  std::vector<Triangle> triangles;
  for (const Mesh& mesh : meshes) {
    for (size_t k = 0; mesh.material == material && k < mesh.indices.size(); k += 3) {
      const auto corner = [&](size_t step) { return mesh.vertices.at(mesh.indices.at(k + step)); };
      triangles.push_back({corner(0), corner(1), corner(2)});
    }
  }
  return triangles;
}

/// Seen from above; positive if anticlockwise.
double plan_area(Position a, Position b, Position c) {
  return ((double{b.x} - a.x) * (double{c.y} - a.y) - (double{b.y} - a.y) * (double{c.x} - a.x)) / 2;
}

/// It is the volume of a closed body on the ground, if every face looks outwards.
double enclosed_m3(const std::vector<Triangle>& triangles) {
  double volume = 0;
  for (const auto& [a, b, c] : triangles)
    volume += (a.z * plan_area({}, b, c) + b.z * plan_area({}, c, a) + c.z * plan_area({}, a, b)) / 3;
  return volume;
}

TEST(Meshes, ABuildingFromMemoryHasItsCourtyardAndFacesOutwards) {
  const auto city = boulevard::Simulation::load_from_memory(std::as_bytes(std::span(kCourtyardMap)),
                                                            {.settings = {{"demand.population", "0"}}});
  const std::vector<Mesh> meshes = city.meshes();
  const double ground_m2 = 0.75 * 111.32 * 110.57;
  double roof_m2 = 0;
  for (const auto& [a, b, c] : triangles_of(meshes, Material::kRoof)) roof_m2 += plan_area(a, b, c);
  EXPECT_NEAR(roof_m2, ground_m2, 20);
  EXPECT_NEAR(
      enclosed_m3(triangles_of(meshes, Material::kRoof)) + enclosed_m3(triangles_of(meshes, Material::kWall)),
      9 * ground_m2, 200);
}

TEST(Meshes, EveryCarStandsOnTheRoad) {
  auto city =
      boulevard::Simulation::load("town:0.6", {.threads = 1, .settings = {{"demand.wander", "150,0"}}});
  city.run(20);
  const std::vector<Triangle> road = triangles_of(city.meshes(), Material::kRoad);
  ASSERT_EQ(city.poses().size(), 150U);
  for (const boulevard::Pose& pose : city.poses()) {
    const auto lies_under = [at = pose.centre](const Triangle& t) {
      return std::min({plan_area(t[0], t[1], at), plan_area(t[1], t[2], at), plan_area(t[2], t[0], at)}) >= 0;
    };
    EXPECT_TRUE(std::ranges::any_of(road, lies_under)) << pose.centre.x << "," << pose.centre.y;
  }
}

TEST(MeshesSlow, ARealMapInMemoryRunsAsItsFileDoes) {
  const std::filesystem::path path = BOULEVARD_SOURCE_DIR "/../shared/data/maps/monaco.osm.pbf";
  if (!exists(path)) GTEST_SKIP() << "no map at " << path;
  std::ostringstream file;
  file << std::ifstream(path, std::ios::binary).rdbuf();
  const boulevard::Options options = {.settings = {{"demand.wander", "100,100"}}};
  auto from_memory = boulevard::Simulation::load_from_memory(std::as_bytes(std::span(file.view())), options);
  auto from_file = boulevard::Simulation::load(path, options);
  from_memory.run(10);
  from_file.run(10);
  EXPECT_EQ(from_memory.state_hash(), from_file.state_hash());
  for (const Mesh& mesh : from_memory.meshes()) {
    EXPECT_LT(std::ranges::max(mesh.indices), mesh.vertices.size());
    EXPECT_TRUE(
        std::ranges::all_of(mesh.vertices, [](Position at) { return std::isfinite(at.x + at.y + at.z); }));
  }
}

}  // namespace
