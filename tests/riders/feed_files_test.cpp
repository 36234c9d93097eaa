#include <gtest/gtest.h>
#include <zip.h>

#include "riders/small_feed.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard {
namespace {

void write_zip(const std::filesystem::path& path, const FeedTexts& texts) {
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, text] : texts)
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
  ASSERT_EQ(zip_close(archive), 0);
}

FeedTexts small_feed_in(const std::string& folder) {
  FeedTexts texts;
  for (const auto& [name, text] : small_feed()) texts[folder + name] = text;
  return texts;
}

std::string runs_in_file(const std::filesystem::path& path) {
  return runs_of(gtfs::read_gtfs(gtfs::open_source(path), feed_town(), {}).timetable);
}

std::string with_each(std::string text, const std::string& from, const std::string& to) {
  for (size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
  return text;
}

std::string refusal_with(const std::string& name, const std::string& text) {
  FeedTexts texts = small_feed();
  texts[name] = text;
  return refusal_of([&] { read_texts(texts); });
}

TEST(FeedFiles, AZipAFolderAndAFolderInsideEitherReadAlike) {
  const ScratchFolder folder;
  for (const std::string inner : {"", "google_transit/"}) {
    FeedTexts texts = small_feed_in(inner);
    texts["__MACOSX/" + inner + "._stop_times.txt"] = "junk";
    write_zip(folder.path() / "feed.zip", texts);
    EXPECT_EQ(runs_in_file(folder.path() / "feed.zip"), kSmallFeedRuns);
    const std::string unpacked = inner.empty() ? "flat/" : "nested/";
    for (const auto& [name, text] : texts) folder.write(unpacked + name, text);
    EXPECT_EQ(runs_in_file(folder.path() / unpacked), kSmallFeedRuns);
  }
  EXPECT_EQ(gtfs::digest_of_feed(folder.path() / "flat"), gtfs::digest_of_feed(folder.path() / "nested"));
  folder.write("flat/transfers.txt", "from_stop_id,to_stop_id\n");
  EXPECT_NE(gtfs::digest_of_feed(folder.path() / "flat"), gtfs::digest_of_feed(folder.path() / "nested"));
}

TEST(FeedFiles, WhatIsNotOneFeedIsRefusedByName) {
  const ScratchFolder folder;
  const auto refusal = [&](const char* name) {
    return refusal_of([&] { runs_in_file(folder.path() / name); });
  };
  EXPECT_TRUE(mentions(refusal("none.zip"), "none.zip: cannot be read: No such file"));
  FeedTexts two = small_feed_in("bus/");
  two.merge(small_feed_in("rail/"));
  write_zip(folder.path() / "two.zip", two);
  EXPECT_TRUE(mentions(refusal("two.zip"), "holds 2 feeds, such as \"bus/\" and \"rail/\""));
  write_zip(folder.path() / "outer.zip", {{"inner.zip", "PK"}});
  EXPECT_TRUE(mentions(refusal("outer.zip"), "the feed may be \"inner.zip\" inside it"));

  write_zip(folder.path() / "whole.zip", small_feed());
  std::string bytes = folder.read("whole.zip");
  folder.write("short.zip", bytes.substr(0, bytes.size() / 2));
  EXPECT_TRUE(mentions(refusal("short.zip"), "short.zip: is not a zip, or is damaged or cut short"));
  bytes[bytes.find("stop_times.txt") + 40] ^= 1;
  folder.write("flipped.zip", bytes);
  EXPECT_TRUE(mentions(refusal("flipped.zip"), "flipped.zip/stop_times.txt: cannot be read"));
}

TEST(FeedFiles, MarksSpacesQuotesAndLineEndsChangeNothing) {
  const std::vector<std::pair<std::string, std::string>> changes = {
      {"\n", "\r\n"}, {"\n", "\r"},    {",", " , "},     {",", ";"},
      {"\n", "\n\n"}, {",08:", ",8:"}, {"T,", "\"T\","}, {"20240304", "20240304.0"}};
  for (const auto& [from, to] : changes) {
    FeedTexts texts = small_feed();
    for (auto& [name, text] : texts) text = "\xEF\xBB\xBF" + with_each(text, from, to);
    EXPECT_EQ(runs_of(read_texts(texts).timetable), kSmallFeedRuns) << to;
  }
  FeedTexts wide;
  for (const auto& [name, text] : small_feed()) {
    std::string& bytes = wide[with_each(name, "stops.txt", "Stops.CSV")] = "\xFF\xFE";
    for (const char letter : text) bytes += {letter, 0};
  }
  EXPECT_EQ(runs_of(read_texts(wide).timetable), kSmallFeedRuns);
}

TEST(FeedFiles, ALongFileKeepsItsQuotedLineBreaksAndLineNumbers) {
  FeedTexts texts = small_feed();
  std::string& trips = texts["trips.txt"] = "route_id,service_id,trip_id,trip_headsign\r\n";
  for (int k = 0; k < 3000; ++k)
    trips += fmt::format("R,WK,other{},\"{:x<200}\r\nand, more, words, here\"\r\n", k, "");
  trips += "R,WK,T,Cedar\r\n";
  EXPECT_EQ(runs_of(read_texts(texts).timetable), kSmallFeedRuns);
  EXPECT_TRUE(mentions(refusal_with("trips.txt", trips + "R,WK,U,Cedar, north side\r\n"),
                       "trips.txt:6003: this row has 5 cells"));
}

TEST(FeedFiles, AFaultNamesItsFileLineAndColumn) {
  const std::string times = kStopTimesHeader;
  EXPECT_TRUE(mentions(refusal_with("stop_times.txt", times + "T,08:00:00,08:00:00,A,1\nT,8:61:00,,B,2\n"),
                       "feed/stop_times.txt:3: arrival_time \"8:61:00\" is not a time"));
  EXPECT_TRUE(mentions(refusal_with("stop_times.txt", times + "T,999:00:00,,A,1\n"), "limit of 240 hours"));
  EXPECT_TRUE(mentions(refusal_with("routes.txt", "route_id,type\nR,3\n"),
                       "feed/routes.txt:1: there is no column \"route_type\""));
  EXPECT_TRUE(mentions(refusal_with("stops.txt", "stop_id,stop_lat,stop_lon\nA,north,0\n"),
                       "stops.txt:2: stop_lat \"north\""));
  EXPECT_TRUE(mentions(refusal_with("stops.txt", "stop_id,stop_lat,stop_lon\nA,45.46,9.19\n"),
                       "no stop lies on the map"));
  EXPECT_TRUE(mentions(
      refusal_with("frequencies.txt", "trip_id,start_time,end_time,headway_secs\nT,8:00:00,9:00:00,0\n"),
      "frequencies.txt:2: headway_secs \"0\""));
  EXPECT_TRUE(mentions(refusal_with("shapes.txt", std::string(2'000'000, 'x')), "bytes in a row"));
  for (const char* name : {"stops.txt", "routes.txt", "trips.txt", "stop_times.txt", "calendar.txt"}) {
    FeedTexts texts = small_feed();
    texts.erase(name);
    EXPECT_TRUE(mentions(refusal_of([&] { read_texts(texts); }), name));
  }
}

TEST(FeedFiles, DatesAreTakenOnlyWithTheYearFirst) {
  for (const char* text : {"2024-03-06", "20240306", "2024/3/6", " 2024-3-06 "})
    EXPECT_EQ(format_day_and_date(parse_date(text)), "Wednesday 2024-03-06");
  EXPECT_TRUE(mentions(refusal_of([] { parse_date("06/03/2024"); }), "with the year first"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_date("2023-02-29"); }), "no day of the calendar"));
}

}  // namespace
}  // namespace boulevard
