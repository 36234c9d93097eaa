#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/random.hpp"
#include "io/scenario/map_extent.hpp"
#include "io/scenario/read_trips.hpp"
#include "plan/plan_builder.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

const std::string trips_header = "id,depart,mode,from_lon,from_lat,to_lon,to_lat\n";
const std::string trips_rows =
    "a1,08:00:05,car,-7.421,43.735,-7.429,43.742\n2,09:30:00,walk,-7.42,43.73,-7.43,43.74\n";
const std::string clean_trips = trips_header + trips_rows;

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string as_utf16(std::string_view ascii, bool little_endian) {
  std::string wide;
  for (const char c : ascii) wide += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return wide;
}

struct ReadTrips {
  std::string warnings;
  std::vector<Trip> trips;

  explicit ReadTrips(const std::string& bytes) : trips(parse_trips(bytes, "t.csv", collect())) {}
  Warn collect() {
    return [this](const std::string& warning) { warnings += warning + "\n"; };
  }
  std::string listing() const {
    std::string text;
    for (const Trip& trip : trips) {
      text += fmt::format("{} {} {} {} {} {} {}|", trip.id, trip.depart_s, name_of(trip.mode), trip.from.lon,
                          trip.from.lat, trip.to.lon, trip.to.lat);
    }
    return text;
  }
};

std::string trips_refusal(const std::string& bytes) {
  return refusal_of([&] { const ReadTrips read(bytes); });
}

TEST(TripsFile, ACleanOneReadsWithoutAWarning) {
  const ReadTrips read(clean_trips);
  EXPECT_EQ(read.listing(), "a1 28805 car -7.421 43.735 -7.429 43.742|2 34200 walk -7.42 43.73 -7.43 43.74|");
  EXPECT_EQ(read.warnings, "");
}

TEST(TripsFile, UntidyFormsGiveTheCleanResult) {
  const std::vector<std::pair<const char*, std::string>> forms = {
      {"byte-order mark and CRLF", "\uFEFF" + replaced(clean_trips, "\n", "\r\n")},
      {"old Mac line ends", replaced(clean_trips, "\n", "\r")},
      {"no last line end", clean_trips.substr(0, clean_trips.size() - 1)},
      {"DOS end mark", clean_trips + "\x1A"},
      {"Excel's Unicode text", "\xFF\xFE" + as_utf16(replaced(clean_trips, ",", "\t"), true)},
      {"UTF-16 without a mark", as_utf16(clean_trips, false)},
      {"semicolons and decimal commas", replaced(replaced(clean_trips, ",", ";"), ".", ",")},
      {"sep line", "sep=;\n" + replaced(clean_trips, ",", ";")},
      {"bars", replaced(clean_trips, ",", " | ")},
      {"aligned with spaces", replaced(clean_trips, ",", "   ")},
      {"padded", replaced(clean_trips, ",", " ,\u00A0")},
      {"all quoted, decimal commas",
       '"' + replaced(replaced(replaced(clean_trips, ",", "\",\""), "\n", "\"\n\""), ".", ",") + '"'},
      {"title", "Trips by mode, from \"home,,,\nid and depart are ours\n\n" + clean_trips},
      {"empty rows", "\n" + trips_header + ",,,,,,\n \n" + trips_rows + "\n,,,,,,\n"},
      {"comments and a total",
       "# made by hand\n" + trips_header + "# first, second\n" + trips_rows + "Total,2,,,,,\n"},
      {"units and a wide total",
       trips_header + ",hh:mm,,deg,deg,deg,deg\n" + trips_rows + "Total,,,1,2,3,4\n"},
      {"commented header", "# " + clean_trips},
      {"two files joined", replaced(clean_trips, "\n2,", "\n\uFEFF" + trips_header + "2,")},
      {"trailing delimiters", replaced(clean_trips, "\n", ",,\n")},
      {"index column", "," + replaced(replaced(clean_trips, "\na1", "\n0,a1"), "\n2,", "\n1,2,")},
      {"names", "Trip ID,Depart (hh:mm),MODE,fromLon,From Lat,to-lng,To_Latitude\n" +
                    replaced(trips_rows, "car", "Car")},
      {"short times", replaced(replaced(clean_trips, "08:", "8:"), "09:30:00", "9:30 AM")},
      {"dates", replaced(replaced(clean_trips, ",08:", ",1899-12-30 08:"), ",09:", ",1899-12-30T09:")},
      {"typographer's minus", replaced(clean_trips, "-", "\u2212")},
      {"reordered, with a note",
       "to_lat,note,mode,id,from_lat,from_lon,depart,to_lon\n43.742,\"one,\n\"\"two\"\"\",car,a1,43.735,-7."
       "421,08:00:05,-7.429\n"
       "43.74,,walk,2,43.73,-7.42,09:30,-7.43\n"},
  };
  for (const auto& form : forms) {
    SCOPED_TRACE(form.first);
    EXPECT_EQ(
        refusal_of([&] { EXPECT_EQ(ReadTrips(form.second).listing(), ReadTrips(clean_trips).listing()); }),
        "(it was accepted)");
  }
}

TEST(TripsFile, WindowsLettersBecomeUtf8) {
  EXPECT_EQ(ReadTrips(replaced(clean_trips, "a1", "caf\xE9\x80")).trips[0].id, "caf\u00E9\u20AC");
  EXPECT_EQ(ReadTrips(replaced(clean_trips, "a1", "caf\u00E9")).trips[0].id, "caf\u00E9");
}

TEST(TripsFile, TheVehicleColumnIsOptionalInEachRow) {
  const ReadTrips read("vehicle," + trips_header +
                       "Lorry,1,8:00,car,1,1,2,2\n,2,8:00,car,1,1,2,2\n-,3,8:00,walk,1,1,2,2\n");
  EXPECT_EQ(read.trips[0].vehicle, AgentKind::kLorry);
  EXPECT_EQ(read.trips[1].vehicle, AgentKind::kCar);
}

TEST(TripsFile, WhatIsPassedOverOrGuessedIsSaid) {
  EXPECT_EQ(ReadTrips(replaced(clean_trips, "to_lat", "to_lat,vehicel")).warnings,
            "t.csv: column \"vehicel\" is ignored; did you mean \"vehicle\"?\n");
  EXPECT_TRUE(mentions(ReadTrips(clean_trips + "Source: a survey\n").warnings,
                       "t.csv:4: this row was taken for a note"));
  const std::string in_seconds = replaced(clean_trips, "08:00:05", "830");
  EXPECT_TRUE(mentions(ReadTrips(in_seconds).warnings, "seconds since midnight, 00:13:50"));
  EXPECT_EQ(ReadTrips(replaced(in_seconds, "depart", "depart_s")).warnings, "");
}

TEST(TripsFile, ARefusalNamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {replaced(clean_trips, "walk", "bicycle"),
       "t.csv:3: mode \"bicycle\" is not one of car, walk, transit"},
      {"Title\n\n" + replaced(clean_trips, "walk", "wlak"),
       "t.csv:5: mode \"wlak\" is not one of car, walk, transit; did you mean \"walk\"?"},
      {replaced(clean_trips, "from_lat", "form_lat"),
       "t.csv:1: there is no column \"from_lat\"; is \"form_lat\" meant"},
      {replaced(clean_trips, "to_lat", "to_lat,Mode"), "t.csv:1: more than one column stands for \"mode\""},
      {replaced(clean_trips, "09:30:00", "9.30"), "t.csv:3: depart \"9.30\" may be a clock time"},
      {replaced(clean_trips, ",43.74\n", "\n"), "t.csv:3: to_lat is missing"},
      {replaced(clean_trips, ".", ","), "t.csv:2: this row has 11 cells and the header 7; put quotes"},
      {trips_header + replaced(trips_rows, ",", ";"), "t.csv:2: this row is not separated in the same way"},
      {replaced(clean_trips, "a1", "2"), "t.csv:3: id \"2\" is also on line 2"},
      {replaced(clean_trips, "a1", "\"a1"), "t.csv:2: a double quote is opened and not closed"},
      {replaced(replaced(clean_trips, ",08:", ",01/02/2024 08:"), ",09:", ",02/02/2024 09:"),
       "t.csv:3: depart \"02/02/2024 09:30:00\" is not on"},
      {replaced(clean_trips, "43.735", "43.735.000"),
       "t.csv:2: from_lat \"43.735.000\" is not a number of degrees"},
      {trips_rows, "t.csv: has no header row"},
      {trips_header, "t.csv: has a header but no trips"},
      {"", "t.csv: is empty"},
      {"PK\x03\x04...", "save the sheet as CSV"},
      {std::string("\x01\x02\x03\x04\0\x06", 6), "t.csv: is not a text file"},
  };
  for (const auto& [bytes, message] : cases) EXPECT_TRUE(mentions(trips_refusal(bytes), message));
}

TEST(TripsFile, DamageGivesTripsOrARefusalThatNamesTheFile) {
  constexpr std::string_view kDamage = ",;\t\"\n\r#=. :-e9\xC3\xFF";
  for (uint32_t seed = 0; seed < 300; ++seed) {
    Random random(seed, 0, purpose("damage"));
    std::string bytes = clean_trips;
    for (uint32_t k = 0; k <= seed % 4; ++k) {
      bytes.replace(random.below(static_cast<uint32_t>(bytes.size())), random.below(3), random.below(3),
                    kDamage[random.below(kDamage.size())]);
    }
    const std::string outcome = trips_refusal(bytes);
    EXPECT_TRUE(outcome == "(it was accepted)" || outcome.starts_with("t.csv:")) << outcome;
  }
}

MapExtent extent_about(LonLat origin) {
  PlanBuilder builder;
  builder.street({{-1000, -1000}, {1000, 1000}});
  builder.plan().projection.origin = origin;
  return MapExtent(builder.take());
}

TEST(TripsFile, SwappedLatitudeAndLongitudeAreMendedAndSaid) {
  ReadTrips read(replaced(trips_header, "to_lon,to_lat", "to_lat,to_lon") +
                 "1,8:00,car,139.7,35.66,139.701,35.661\n");
  fit_trips_to_map(read.trips, extent_about({139.7, 35.66}), "t.csv", read.collect());
  EXPECT_EQ(read.listing(), "1 28800 car 139.7 35.66 139.701 35.661|");
  EXPECT_TRUE(mentions(read.warnings, "latitude and longitude are swapped (to_lon and to_lat)"));
}

TEST(TripsFile, OneSwappedRowIsNamedAndLeftAlone) {
  ReadTrips read(clean_trips + "odd,8:00,car,43.735,-7.421,-7.429,43.742\n");
  fit_trips_to_map(read.trips, extent_about({-7.425, 43.735}), "t.csv", read.collect());
  EXPECT_EQ(read.trips[2].from.lon, 43.735);
  EXPECT_TRUE(mentions(read.warnings,
                       "look swapped in 1 of the trips, which will have no route; the first is \"odd\""));
}

TEST(TripsFile, TripsForAnotherCityAreNoticed) {
  ReadTrips read(clean_trips);
  fit_trips_to_map(read.trips, extent_about({180, -16.8}), "t.csv", read.collect());
  EXPECT_TRUE(
      mentions(read.warnings, "no trip lies on the map, which covers longitudes 179.986 to -179.986"));
}

}  // namespace
}  // namespace boulevard
