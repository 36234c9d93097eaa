#include "edits/edited_grid.hpp"

namespace boulevard {
namespace {

/// Where the three buses of line 7 went, and stood.
struct BusTrail {
  explicit BusTrail(std::vector<Edit> edits) {
    Simulation simulation = run_of({}, std::move(edits), grid_with_buses());
    while (!simulation.finished()) {
      simulation.advance(kTicksPerSecond);
      for (const Pose& pose : simulation.poses()) poses.emplace_back(simulation.agent_name(pose.agent), pose);
    }
    EXPECT_EQ(simulation.summary().transit.value().completed, 3U);
    for (const EditRecord& record : simulation.edits()) {
      for (const SkippedStop& stop : record.skipped_stops) skipped += stop.line + " skips " + stop.stop;
    }
  }

  size_t buses_at(double x_m, double y_m, float slower_than_m_s = 99) const {
    std::set<std::string> runs;
    for (const auto& [run, pose] : poses) {
      if (distance(to_vec2(pose.centre), {x_m, y_m}) < 15 && pose.speed_m_s < slower_than_m_s)
        runs.insert(run);
    }
    return runs.size();
  }

  std::vector<std::pair<std::string, Pose>> poses;
  std::string skipped;
};

TEST(EditedBuses, GoRoundAClosureAndTheSkippedStopIsReported) {
  const BusTrail buses({edit_at(EditKind::kClose, 100, 0)});
  EXPECT_EQ(buses.buses_at(100, 0), 0U);
  EXPECT_EQ(buses.skipped, "7 skips C");
}

TEST(EditedBuses, PassWhereTheyAreExcepted) {
  for (const EditKind kind : {EditKind::kClose, EditKind::kModalFilter}) {
    const BusTrail buses({edit_at(kind, 60, 0, [](Edit& e) { e.except_buses = true; })});
    EXPECT_EQ(buses.buses_at(60, 0), 3U);
    EXPECT_EQ(buses.skipped, "");
  }
}

TEST(EditedBuses, GoRoundOnlyWhileAClosureLasts) {
  const BusTrail buses({edit_at(EditKind::kClose, 100, 0, [](Edit& e) {
    e.start_s = kEightS + 130;
    e.end_s = kEightS + 235;
  })});
  EXPECT_EQ(buses.buses_at(100, 0), 2U);
  EXPECT_EQ(buses.skipped, "7 skips C");
}

TEST(EditedBuses, HaltWhereAStopHasMovedTo) {
  Edit move = edit_on(EditKind::kMoveStop, {.to = place(100, 194)});
  move.stop = "C";
  const BusTrail buses({edit_at(EditKind::kClose, 100, 0), move});
  EXPECT_EQ(buses.buses_at(100, 198, 3), 3U);
  EXPECT_EQ(buses.skipped, "");
}

TEST(EditedBuses, AStopThatIsNotThereIsAnError) {
  const Edit move = edit_at(EditKind::kMoveStop, 0, 200, [](Edit& e) { e.place.to = place(50, 194); });
  EXPECT_TRUE(
      mentions(refusal_of([&] { with_edits({move}, grid_with_buses()); }), "more than 50 m from a stop"));
  EXPECT_TRUE(mentions(refusal_of([&] { with_edits({move}); }), "no timetable"));
}

}  // namespace
}  // namespace boulevard
