#include "io/text/values.hpp"

#include <gtest/gtest.h>

#include "io/text/times.hpp"
#include "io/text/words.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

TEST(Duration, ReadsAsPeopleWriteIt) {
  for (const char* text :
       {"5400", "5400s", "90m", "90 min", "1.5h", "1,5 Hours", "1h30m", "1h30", "1h 30m", "1:30:00"}) {
    EXPECT_EQ(parse_duration(text), 54000U) << text;
  }
  EXPECT_EQ(parse_duration("0.1"), 1U);
  EXPECT_EQ(parse_duration("2d"), 1728000U);
}

TEST(Duration, RefusesWhatIsUnclearOrEndless) {
  EXPECT_TRUE(mentions(refusal_of([] { parse_duration("1:30"); }), "may be hours or minutes"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_duration("3,600"); }), "ambiguous"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_duration("9000h"); }), "limit of 366 days"));
  for (const char* text : {"", "-5", "ten", "10x", "nan", "5ms", "1 2"}) {
    EXPECT_TRUE(mentions(refusal_of([&] { parse_duration(text); }), "is not a duration")) << text;
  }
}

TEST(TimeOfDay, ReadsAsPeopleWriteIt) {
  for (const char* text : {"08:30", "8:30", " 8:30:00 ", "08:30:00.000", "8:30 AM", "8.30am",
                           "8:30\u202Fa.m.", "8h30", "08.30.00", "30600"}) {
    EXPECT_EQ(parse_time_of_day(text), 306000U) << text;
  }
  EXPECT_EQ(parse_time_of_day("8pm"), 720000U);
  EXPECT_EQ(parse_time_of_day("12:05 AM"), 3000U);
  EXPECT_EQ(parse_time_of_day("12:05 PM"), 435000U);
  EXPECT_EQ(parse_time_of_day("25:10:00,5"), 906005U);
}

TEST(TimeOfDay, RefusesNumbersThatMayMeanAClockTime) {
  for (const char* text : {"8.30", "8,30", "0830", "0.354166667"}) {
    EXPECT_TRUE(mentions(refusal_of([&] { parse_time_of_day(text); }), "write it like 08:30")) << text;
  }
  for (const char* text : {"8:60", "8:30:61", "8:", "8.5:30", "noon", "-1:00", "8:00:00:00"}) {
    EXPECT_TRUE(mentions(refusal_of([&] { parse_time_of_day(text); }), "is not a time of day")) << text;
  }
  EXPECT_TRUE(mentions(refusal_of([] { parse_time_of_day("20:00 pm"); }), "12-hour"));
}

TEST(TimeOfDay, WhatIsWrittenReadsBack) {
  for (const Tick tick : {0U, 1U, 599U, 600U, 36000U, 288055U, 906005U, 20000001U}) {
    EXPECT_EQ(parse_time_of_day(format_time_of_day(tick)), tick);
    EXPECT_EQ(parse_duration(format_duration(tick)), tick);
  }
  EXPECT_EQ(format_time_of_day(906005), "25:10:00.5");
  EXPECT_EQ(format_duration(54000), "1h30m");
}

TEST(Count, ReadsThousandsMarksAndRefusesTheAmbiguousOne) {
  for (const char* text : {"20000", "20_000", "20,000", "20 000", "20'000", "2e4", "+20000", "20000.0"}) {
    EXPECT_EQ(parse_count(text, 0, 50000), 20000) << text;
  }
  EXPECT_EQ(parse_count("9007199254740993", 0, INT64_MAX), 9007199254740993);
  EXPECT_TRUE(mentions(refusal_of([] { parse_count("20.000", 0, 50000); }), "ambiguous"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_count("1.5", 0, 9); }), "not a whole number"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_count("99999999999999999999", 0, 9); }), "limit of 9"));
}

TEST(Place, ReadsSignsCommasAndCompassLetters) {
  for (const char* text : {"-0.1,51.5", "-0.1, 51.5", "-0,1;51,5", "-0,1, 51,5", "-0.1 51.5",
                           "\u22120.1,+51.5", "0.1\u00B0W,51.5 N"}) {
    const LonLat place = parse_lon_lat(text);
    EXPECT_EQ(place.lon, -0.1) << text;
    EXPECT_EQ(place.lat, 51.5) << text;
  }
  EXPECT_TRUE(mentions(refusal_of([] { parse_lon_lat("7.4"); }), "LON,LAT"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_lon_lat("373000,4843000"); }), "WGS 84"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_lon_lat("nan,1"); }), "not a number"));
}

TEST(Choice, ASlipGetsASuggestionAndAStrangerDoesNot) {
  const Words modes = {"car", "walk", "transit"};
  EXPECT_EQ(parse_choice(" WALK ", modes), 1U);
  EXPECT_EQ(nearest_word("wlak", modes), "walk");
  EXPECT_EQ(nearest_word("walking", modes), "walk");
  EXPECT_EQ(refusal_of([&] { parse_choice("bicycle", modes); }),
            "\"bicycle\" is not one of car, walk, transit");
}

TEST(Message, ShowsUsersTextShortAndHarmless) {
  EXPECT_EQ(in_quotes("a\x1B[2Jb\n"), "\"a [2Jb \"");
  EXPECT_EQ(in_quotes(std::string(59, 'a') + "\u00E9\u00E9"), '"' + std::string(59, 'a') + "...\"");
}

}  // namespace
}  // namespace boulevard
