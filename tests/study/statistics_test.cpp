#include "measure/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "measure/emissions.hpp"
#include "measure/near_miss.hpp"

namespace boulevard {
namespace {

TEST(Statistics, APairedIntervalIsStudents) {
  PairedRuns runs;
  runs.add(10, 11);
  EXPECT_FALSE(runs.result().is_clear());
  runs.add(20, 22);
  runs.add(30, 33);
  runs.add(40, 46);
  const Difference found = runs.result();
  EXPECT_DOUBLE_EQ(found.base, 25);
  EXPECT_DOUBLE_EQ(found.change, 28);
  EXPECT_NEAR(found.margin, 3.1824 * std::sqrt(14.0 / 3) / 2, 1e-9);
  EXPECT_FALSE(found.is_clear());
  EXPECT_NEAR(student_t_95(9), 2.2622, 1e-3);
  EXPECT_NEAR(student_t_95(999), 1.9623, 1e-3);
}

TEST(Statistics, ASpreadHasItsQuantilesBetweenValues) {
  const Spread spread = spread_of({40, 10, 30, 20});
  EXPECT_DOUBLE_EQ(spread.median, 25);
  EXPECT_DOUBLE_EQ(spread.p95, 38.5);
  Moments moments;
  for (const uint32_t value : {40, 10, 30, 20}) moments.add(value);
  EXPECT_DOUBLE_EQ(moments.mean(), spread.mean);
  EXPECT_DOUBLE_EQ(moments.deviation(), spread.deviation);
  EXPECT_EQ(spread_of({}).p95, 0);
}

TEST(Statistics, GehWeighsAGapAgainstTheFlow) {
  EXPECT_NEAR(geh(1100, 1000), 3.086, 1e-3);
  EXPECT_NEAR(geh(200, 100), 8.165, 1e-3);
  EXPECT_EQ(geh(0, 0), 0);
}

TEST(Emissions, FollowThePublishedRegression) {
  EXPECT_NEAR(co2_g_s(AgentKind::kVan, 10, 1), 0.324 + 0.859 + 0.496 - 0.0586 + 0.448 + 2.3, 1e-9);
  EXPECT_NEAR(co2_g_s(AgentKind::kCar, 0, 0), (0.553 + 0.324) / 2, 1e-9);
  EXPECT_NEAR(co2_g_s(AgentKind::kBus, 10, 0), 0.904 + 11.3 - 4.27, 1e-9);
  EXPECT_EQ(co2_g_s(AgentKind::kTram, 10, 1), 0);
}

TEST(Emissions, BrakingNeverEmitsMoreThanIdlingAndSpeedNeverSavesAll) {
  for (const AgentKind kind : {AgentKind::kCar, AgentKind::kVan, AgentKind::kLorry}) {
    for (int speed = 0; speed < 40; ++speed) {
      for (int braking = 1; braking <= 9; ++braking)
        EXPECT_LE(co2_g_s(kind, speed, -braking), co2_g_s(kind, 0, 0));
      EXPECT_GE(co2_g_s(kind, speed + 1, 0), co2_g_s(kind, speed, 0));
    }
  }
}

TEST(Safety, TheRiskOfDeathIsEvenAt77KmH) {
  EXPECT_NEAR(risk_of_death(6.9 / 0.09 / 3.6), 0.5, 1e-6);
  EXPECT_NEAR(risk_of_death(50 / 3.6), 0.083, 1e-3);
}

}  // namespace
}  // namespace boulevard
