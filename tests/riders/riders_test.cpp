#include "life/transit/riders.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <utility>

#include "riders/paper_lines.hpp"

namespace boulevard {
namespace {

/// One line from the south-west by the south-east to the north-east, whose vehicles halt when a test says so.
class SlowRiders : public testing::Test {
 protected:
  /// Sends that many people off at time 0, and has them at their first stop a minute later.
  void set_off(uint32_t people) {
    riders.emplace(PaperLines::network(), paper.timetable, paper.lines);
    for (uint32_t k = 0; k < people; ++k)
      riders->begin(k, PaperLines::spot(kSouthWest), PaperLines::spot(kNorthEast));
    pass_until(60);
    ASSERT_EQ(std::exchange(walks, {}).size(), people);
    for (uint32_t k = 0; k < people; ++k) riders->reach_stop(k, now);
  }

  void pass_until(double time_s) {
    for (; now < ticks_of(time_s); now += kTicksPerBeat) {
      if (!riders->has_work(now)) continue;
      for (const RiderWalk& walk : riders->plan(now, PaperLines::router(), Driver()).walks)
        walks.push_back(walk);
    }
  }

  Exchange halt(RunId run, uint32_t call, double time_s, uint32_t capacity = 50) {
    pass_until(time_s);
    const Exchange exchange = riders->exchange({run, call, capacity}, now);
    const Exchange again = riders->exchange({run, call, capacity}, now);
    EXPECT_EQ(again.boarded + again.alighted + again.left_behind, 0U);
    riders->depart(run, call, now);
    pass_until(time_s + 1);
    return exchange;
  }

  PaperLines paper;
  StopId first = paper.add_stop(kSouthWest);
  StopId corner = paper.add_stop(kSouthEast);
  StopId last = paper.add_stop(kNorthEast);
  PatternId line = paper.add_pattern({first, corner, last});
  std::optional<Riders> riders;
  Tick now = 0;
  std::vector<RiderWalk> walks;
};

TEST_F(SlowRiders, ThoseLeftBehindTakeTheNextInTheOrderThatTheyCame) {
  const RunId full = paper.add_run(line, 100, 200);
  const RunId next = paper.add_run(line, 400, 200);
  set_off(5);
  const Exchange squeezed = halt(full, 0, 100, 3);
  EXPECT_EQ(squeezed.boarded, 3U);
  EXPECT_EQ(squeezed.left_behind, 2U);
  EXPECT_EQ(riders->waiting_at(first), (std::vector<uint32_t>{3, 4}));
  EXPECT_EQ(halt(full, 1, 300).load, 3U);
  EXPECT_EQ(halt(next, 0, 400).boarded, 2U);
  EXPECT_EQ(halt(full, 2, 500).alighted, 3U);
  ASSERT_EQ(walks.size(), 3U);
  EXPECT_TRUE(walks[0].last);
  EXPECT_EQ(walks[0].ridden_m, 2000);
  EXPECT_EQ(walks[0].free_s, 400);
  EXPECT_EQ(riders->find(0), nullptr);
}

TEST_F(SlowRiders, PeopleTakeAnyLineThatServesButNotOneThatIsMuchSlower) {
  const RunId elsewhere = paper.add_run(paper.add_pattern({first, corner}), 0, 200);
  const RunId slow = paper.add_run(paper.add_pattern({first, last}), 10, 3000);
  const RunId late = paper.add_run(paper.add_pattern({first, last}), 20, 400);
  paper.add_run(line, 600, 200);
  set_off(1);
  EXPECT_EQ(halt(elsewhere, 0, 100).boarded, 0U);
  EXPECT_EQ(halt(slow, 0, 110).boarded, 0U);
  EXPECT_EQ(halt(late, 0, 120).boarded, 1U);
  EXPECT_EQ(halt(late, 1, 520).alighted, 1U);
}

TEST_F(SlowRiders, AMissedConnectionIsFollowedByTheNext) {
  const RunId feeder = paper.add_run(paper.add_pattern({first, corner}), 100, 200);
  const PatternId onward = paper.add_pattern({corner, last});
  const RunId missed = paper.add_run(onward, 400, 200);
  const RunId next = paper.add_run(onward, 1000, 200);
  set_off(1);
  halt(feeder, 0, 100);
  EXPECT_EQ(halt(missed, 0, 400).boarded, 0U);
  EXPECT_EQ(halt(feeder, 1, 450).alighted, 1U);
  EXPECT_EQ(riders->find(0)->rides.at(0).run, next);
  EXPECT_EQ(halt(next, 0, 1000).boarded, 1U);
  EXPECT_TRUE(walks.empty());
}

TEST_F(SlowRiders, WhoeverIsLeftBehindByTheLastRunWalks) {
  const RunId only = paper.add_run(line, 100, 200);
  set_off(2);
  halt(only, 0, 100, 1);
  ASSERT_EQ(walks.size(), 1U);
  EXPECT_TRUE(walks[0].last && walks[0].traveller == 1);
  EXPECT_TRUE(riders->waiting_at(first).empty());
}

TEST_F(SlowRiders, PeopleWaitForALateLastRun) {
  const RunId only = paper.add_run(line, 100, 200);
  set_off(1);
  EXPECT_EQ(halt(only, 0, 100 + Riders::kLongestWaitS - 60).boarded, 1U);
}

TEST_F(SlowRiders, NobodyWaitsForEverForLinesThatNeverCome) {
  std::vector<PatternId> lines = {line};
  while (lines.size() < 8) lines.push_back(paper.add_pattern({first, last}));
  for (int32_t k = 0; k < 300; ++k) paper.add_run(lines[k % 8], 100 + k * 60, 200);
  set_off(1);
  pass_until(Riders::kLongestWaitS);
  EXPECT_TRUE(walks.empty());
  pass_until(Riders::kMostSetbacks * (Riders::kLongestWaitS + 2 * Riders::kPatienceS));
  ASSERT_EQ(walks.size(), 1U);
  EXPECT_TRUE(walks[0].last);
}

TEST_F(SlowRiders, ThoseAboardARunThatEndsEarlyPlanAgainFromItsLastHalt) {
  const RunId broken = paper.add_run(line, 100, 200);
  const RunId next = paper.add_run(line, 400, 200);
  set_off(1);
  halt(broken, 0, 100);
  halt(broken, 1, 300);
  riders->end_run(broken, now);
  EXPECT_EQ(halt(next, 1, 600).boarded, 1U);
  halt(next, 2, 800);
  EXPECT_EQ(walks.at(0).ridden_m, 2000);
}

TEST_F(SlowRiders, StairsTakeTimeAndAChangeInsideAStationNeedsNoWalk) {
  const StopId entry = paper.add_stop(kSouthWest, 60);
  const StopId upper = paper.add_stop(kSouthEast, 60, 1);
  const StopId lower = paper.add_stop(kSouthEast + Vec2{0, 40}, 90, 1);
  const PatternId down = paper.add_pattern({entry, upper});
  const RunId too_soon = paper.add_run(down, 100, 200);
  const RunId taken = paper.add_run(down, 200, 200);
  const RunId onward = paper.add_run(paper.add_pattern({lower, paper.add_stop(kNorthEast, 60)}), 700, 200);
  set_off(1);
  EXPECT_EQ(halt(too_soon, 0, 100).boarded, 0U);
  EXPECT_EQ(halt(taken, 0, 200).boarded, 1U);
  halt(taken, 1, 400);
  EXPECT_EQ(halt(onward, 0, 700).boarded, 1U);
  halt(onward, 1, 900);
  EXPECT_TRUE(walks.empty());
  pass_until(961);
  EXPECT_EQ(walks.size(), 1U);
}

}  // namespace
}  // namespace boulevard
