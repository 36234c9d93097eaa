#include "bundle/bundle.hpp"

#include "io/osm/read_osm.hpp"
#include "live/rig.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

TEST(Bundle, RunsToTheSameHashAsWhatItWasMadeFrom) {
  RunDefinition definition = random_trips(30, 20);
  definition.seed = 0xFFFFFFFFFFFFULL;
  definition.start_s = kEightS - 5;
  definition.demand.scale = 1.5;
  definition.demand.wandering_cars = 20;
  definition.demand.events.push_back({"match", place(0, 0), 30, true, kEightS, 20, 200});
  const Bundle opened = bundle_from(to_bytes({"Zürich", true, live::small_town().plan, definition}));
  EXPECT_EQ(opened.title, "Zürich");

  Simulation original = in_small_town(definition);
  Simulation copy(*opened.plan, opened.definition);
  for (Simulation* simulation : {&original, &copy}) simulation->advance(400);
  EXPECT_EQ(copy.state_hash(), original.state_hash());
}

TEST(Bundle, KeepsRestrictionsAndCourtyards) {
  for (const std::string name : {"restriction-via-way.osm", "multipolygon-buildings.osm"}) {
    const auto plan =
        std::make_shared<const StreetPlan>(read_osm(BOULEVARD_SOURCE_DIR "/tests/maps/" + name, {}));
    const std::string bytes = to_bytes({name, true, plan, {}});
    const Bundle opened = bundle_from(bytes);
    EXPECT_EQ(to_bytes(opened), bytes);
    EXPECT_EQ(opened.plan->restrictions.size(), plan->restrictions.size());
    EXPECT_EQ(opened.plan->buildings.size(), plan->buildings.size());
  }
}

TEST(Bundle, BytesThatAreCutOrAlteredAreRefused) {
  const std::string bytes = to_bytes({"", false, live::small_town().plan, {}});
  for (size_t at = 0; at < bytes.size(); at += 1 + at / 4) {
    std::string altered = bytes;
    altered[at] ^= 1;
    EXPECT_TRUE(mentions(refusal_of([&] { bundle_from(altered); }), "publish it again"));
    EXPECT_TRUE(mentions(refusal_of([&] { bundle_from(bytes.substr(0, at)); }), "publish it again"));
  }
}

}  // namespace
}  // namespace boulevard
