#include <gtest/gtest.h>

#include <cmath>

#include "study/scenes.hpp"

namespace boulevard {
namespace {

/// Each of two routes has a short street with a bottleneck and a long one with none, in opposite orders. The
/// link joins the two short streets.
StreetPlan braess_plan() {
  const auto one_way = [](int lanes, float kmh, const char* name) {
    return StreetSpec{.forward_lanes = lanes,
                      .backward_lanes = 0,
                      .way_class = WayClass::kPrimary,
                      .speed_m_s = from_kmh(kmh),
                      .sidewalk_m = 0,
                      .name = name};
  };
  const Vec2 start = {0, 0};
  const Vec2 north = {500, 60};
  const Vec2 south = {560, -60};
  const Vec2 end = {1060, 0};
  PlanBuilder builder;
  builder.street({{-300, 0}, start}, one_way(2, 50, "In"));
  builder.street({start, {60, 60}, {380, 60}}, one_way(1, 50, "Short"));
  builder.street({{380, 60}, {440, 60}}, one_way(1, 10, "Neck"));
  builder.street({{440, 60}, north}, one_way(1, 50, "Short"));
  builder.street({north, {560, 120}, {600, 700}, {900, 700}, {1000, 60}, end}, one_way(1, 50, "Long"));
  builder.street({start, {60, -60}, {160, -700}, {460, -700}, {500, -120}, south}, one_way(1, 50, "Long"));
  builder.street({south, {880, -60}}, one_way(1, 50, "Short"));
  builder.street({{880, -60}, {940, -60}}, one_way(1, 10, "Neck"));
  builder.street({{940, -60}, {1000, -60}, end}, one_way(1, 50, "Short"));
  builder.street({north, south}, one_way(1, 50, "Link"));
  builder.street({end, {1360, 0}}, one_way(2, 50, "Out"));
  for (const Vec2 edge : {Vec2{-300, 0}, Vec2{1360, 0}})
    builder.plan().nodes[builder.node(edge)].map_edge = true;
  return builder.take();
}

Difference closing_the_link(uint32_t cars) {
  RunParts base = parts_of(braess_plan());
  add_stream(base, {-300, 0}, {1360, 0}, cars, 1200);
  RunParts change = base;
  change.definition.edits.push_back({.kind = EditKind::kClose, .place = {.street = "Link"}});
  const Study study = study_of(base, change, 3);
  EXPECT_EQ(study.comparison.troubles.lost + study.comparison.troubles.unfinished_in_base, 0U);
  return difference_in(study, "car.mean_trip_s");
}

TEST(KnownEffectsSlow, ClosingBraesssLinkSlowsLightTrafficAndSpeedsHeavyTraffic) {
  EXPECT_GT(closing_the_link(60).low(), 20);
  EXPECT_LT(closing_the_link(480).high(), -10);
}

double webster_delay_s(double cycle_s, double green_s, double per_hour) {
  constexpr double kSaturationPerHour = 1900;
  const double share = green_s / cycle_s;
  const double x = per_hour / (share * kSaturationPerHour);
  const double q = per_hour / 3600;
  return cycle_s * (1 - share) * (1 - share) / (2 * (1 - share * x)) + x * x / (2 * q * (1 - x)) -
         0.65 * std::cbrt(cycle_s / (q * q)) * std::pow(x, 2 + 5 * share);
}

TEST(KnownEffectsSlow, ALongerRedRaisesDelayAsWebsterPredicts) {
  constexpr double kPerHour = 450;
  constexpr double kMainGreenS = 30;
  constexpr double kLostS = 2;  // Of green and amber together.
  StreetPlan plan = crossroads_plan(Control::kSignal, 400);
  for (PlanNode& node : plan.nodes) node.map_edge = length(node.at) > 1;
  RunParts base = parts_of(plan);
  add_stream(base, {-400, -2}, {400, -2}, static_cast<uint32_t>(2 * kPerHour), 7200.0);
  RunParts change = base;
  const Signal& signal = base.network->signals[0];
  const auto delay_with_cross_green = [&](RunParts& parts, double green_s) {
    parts.definition.edits.push_back(
        {.kind = EditKind::kSignalTiming, .place = {.at = spot({0, 0})}, .greens_s = {kMainGreenS, green_s}});
    const double cycle_s = kMainGreenS + green_s + 2 * (signal.amber_s + signal.clearance_s);
    return webster_delay_s(cycle_s, kMainGreenS + signal.amber_s - kLostS, kPerHour);
  };
  const double predicted_s = delay_with_cross_green(change, 45) - delay_with_cross_green(base, 15);
  const Difference found = difference_in(study_of(base, change, 2), "car.mean_delay_s");
  EXPECT_GT(predicted_s, 10);
  EXPECT_NEAR(found.difference, predicted_s, 0.2 * predicted_s);
}

TEST(KnownEffectsSlow, IntervalsBetweenTwoSeedsOfOneScenarioCoverZero95TimesIn100) {
  constexpr uint32_t kStudies = 200;
  RunParts base = busy_crossroads();
  RunParts other = base;
  uint32_t covered = 0;
  for (uint32_t k = 0; k < kStudies; ++k) {
    base.definition.seed = 100 * k + 1;
    other.definition.seed = 100 * k + 2;
    const Difference found = difference_in(study_of(base, other, 3), "car.mean_trip_s");
    ASSERT_GT(found.margin, 0);
    covered += found.is_clear() ? 0 : 1;
  }
  // Chance alone leaves these bounds less than one time in 100.
  EXPECT_GE(covered, 181U);
  EXPECT_LE(covered, 198U);
}

}  // namespace
}  // namespace boulevard
