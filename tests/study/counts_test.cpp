#include <gtest/gtest.h>

#include "io/study/read_counts.hpp"
#include "study/scenes.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

std::vector<TrafficCount> counts_in(const std::string& text) {
  return parse_counts(text, "counts.csv", [](const std::string& /*warning*/) {});
}

std::string refusal_of_counts(const std::string& text) {
  return refusal_of([&] { counts_in(text); });
}

TEST(Counts, AreReadHoweverTheyWereSaved) {
  for (const char* text :
       {"lon,lat,bearing,start,end,count\n7.42,43.7,90,08:00,09:00,1250\n",
        "Autumn survey\n\nCount;Period;Direction;Lat;Lon\r\n1 250;8:00 – 9:00;Eastbound;43,7;7,42\r\n",
        "name,lon,lat,bearing,period,count\nPort,7.42,43.7,E,08:00-09:00,1250\nTotal,7.42,43.7,,,1250\n",
        "place\tbearing\tperiod\tcount\n7.42,43.7\tE\t8am to 9am\t1,250\n",
        "place,heading,period,volume\n\"7.42, 43.7\",90°,08:00-09:00,1250.0\n"}) {
    const std::vector<TrafficCount> counts = counts_in(text);
    ASSERT_EQ(counts.size(), 1U) << text;
    EXPECT_EQ(counts[0].place.at.value_or(LonLat()).lon, 7.42) << text;
    EXPECT_EQ(counts[0].place.bearing_deg, 90) << text;
    EXPECT_EQ(counts[0].start_s, kMorningS) << text;
    EXPECT_EQ(counts[0].end_s, kMorningS + 3600) << text;
    EXPECT_EQ(counts[0].vehicles, 1250) << text;
  }
  const TrafficCount night = counts_in("place,bearing,period,count\nMain Street,both,23:00-00:00,9\n").at(0);
  EXPECT_EQ(night.place.street, "Main Street");
  EXPECT_FALSE(night.place.bearing_deg);
  EXPECT_EQ(night.end_s, 86'400);
}

TEST(Counts, ABadOneIsRefusedByLineAndCause) {
  const std::string head = "place,bearing,period,count\n";
  EXPECT_EQ(refusal_of_counts(head + "High Street,up,08:00-09:00,5\n"),
            "counts.csv:2: bearing \"up\" is not degrees clockwise from north, a compass point such as NE, "
            "or \"both\"");
  EXPECT_EQ(refusal_of_counts(head + "High Street,N,08:00,5\n"),
            "counts.csv:2: period \"08:00\" is not a start and an end, such as 08:00-09:00");
  EXPECT_EQ(refusal_of_counts(head + ",N,08:00-09:00,5\n"),
            "counts.csv:2: the count has no place; give lon and lat, a street's name or a way");
  EXPECT_EQ(refusal_of_counts(head), "counts.csv: has a header but no counts");
  EXPECT_TRUE(mentions(refusal_of_counts(head + "High Street,N,08:00-09:00,1.250\n"), "counts.csv:2: count"));
}

TEST(Counts, AreSetBesideTheFlowInTheirDirectionAndPeriod) {
  RunParts parts = parts_of(crossroads_plan(Control::kNone));
  add_stream(parts, {-120, -2}, {120, -2}, 20, 300);
  add_stream(parts, {120, 2}, {-120, 2}, 5, 300);
  parts.definition.start_s = kMorningS;
  const auto count = [](Vec2 at, std::optional<double> bearing_deg, double from_s) {
    return TrafficCount{"", {.at = spot(at), .bearing_deg = bearing_deg}, from_s, from_s + 900, 20, 2};
  };
  parts.scenario.counts = {count({-60, 0}, 90, kMorningS), count({-60, 0}, 270, kMorningS),
                           count({-60, 0}, std::nullopt, kMorningS), count({-60, 0}, 90, kMorningS - 3600),
                           count({900, 900}, 90, kMorningS)};
  const std::vector<CountCheck> checks = study_of(parts, parts, 2).base.counts;
  ASSERT_EQ(checks.size(), 5U);
  EXPECT_NEAR(checks[0].modelled_per_hour.value_or(0), 80, 1e-6);
  EXPECT_NEAR(checks[1].modelled_per_hour.value_or(0), 20, 1e-6);
  EXPECT_NEAR(checks[2].modelled_per_hour.value_or(0), 100, 1e-6);
  EXPECT_EQ(checks[0].street_name, "Main Street");
  EXPECT_FALSE(checks[3].modelled_per_hour);
  EXPECT_FALSE(checks[4].street);
  const CountFit fit = fit_of(checks);
  EXPECT_EQ(fit.checked, 3U);
  EXPECT_EQ(fit.under_5, 2U);
  EXPECT_FALSE(fit.is_good());
}

}  // namespace
}  // namespace boulevard
