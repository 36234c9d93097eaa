#include <gtest/gtest.h>

#include "io/race/course_file.hpp"
#include "io/race/load_race.hpp"
#include "support/messages.hpp"

namespace boulevard::race {
namespace {

constexpr const char* kSmallRing = "format = 1\nname = Ring\nwidth = 10\n\n.  SW  W\n SE  .  NW\n.  E*  NE\n";

std::string course_error(const std::string& text) {
  return refusal_of([&] { parse_course(text, "my.course"); });
}

TEST(CourseFile, SixBendsMakeACircle) {
  const Circuit circuit = circuit_of(parse_course(kSmallRing, "my.course"));
  const double radius_m = kBrickM * std::sqrt(3) / 2;
  EXPECT_EQ(circuit.name, "Ring");
  EXPECT_NEAR(circuit.length_m(), 2 * maths::kPi * radius_m, 2);
  for (const Station& station : circuit.stations) {
    EXPECT_NEAR(distance(station.at, {1.5 * kBrickM, -radius_m}), radius_m, 0.3);
    EXPECT_EQ(station.left_m + station.right_m, 10);
  }
}

TEST(CourseFile, UntidyTextReadsTheSame) {
  const Course untidy = parse_course(
      "\xEF\xBB\xBF# mine\r\nName: \"Ring\" # round\r\nWIDTH=10 m\r\n.\tsw\tw\r\n\r\nse, ., nw  # row: 2\r\n "
      "  . *e ne",
      "a");
  const Course tidy = parse_course(kSmallRing, "a");
  EXPECT_EQ(untidy.rows, tidy.rows);
  EXPECT_EQ(untidy.start, tidy.start);
  EXPECT_EQ(untidy.name, tidy.name);
  EXPECT_EQ(untidy.width_m, tidy.width_m);
}

TEST(CourseFile, AFaultNamesItsLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "my.course: has no rows"},
      {"format = 2", "my.course:1: format 2 needs a newer Boulevard"},
      {"\nwidht = 9", "my.course:2: \"widht\""},
      {"width = 40", "my.course:1: width"},
      {"E N", "my.course:1: \"N\" is not one of the pieces"},
      {"E W", "my.course: has no start"},
      {"E* E*", "my.course:1: \"E*\" is a second start"},
      {"X*", "my.course:1: \"X*\" cannot be the start"},
      {"NW*", "my.course:1: brick 1 of this row leads to a brick with no track"},
      {"E* W", "my.course:1: brick 2 of this row points back"},
      {"E* E SW\n. NW", "my.course:2: brick 2 of this row leads into track that has been passed"},
      {". SW W\nSE . NW\n. E* NE E", "my.course:3: brick 4 of this row is not on the loop"},
      {"E* X SW\nNW W", "my.course:1: brick 2 of this row is a flyover that nothing crosses"},
  };
  for (const auto& [text, start] : cases) EXPECT_EQ(course_error(text).substr(0, start.size()), start);
}

TEST(CourseFile, AFlyoverClearsTheTrackBeneath) {
  const Circuit circuit = circuit_of(built_in_course("eight"));
  uint32_t crossings = 0;
  for (uint32_t a = 0; a < circuit.count(); ++a) {
    EXPECT_GT(circuit[a].left_m + circuit[a].right_m, 11.9);
    for (uint32_t b = a + 20; b < circuit.count() - 20; ++b) {
      if (distance(circuit[a].at, circuit[b].at) > 7) continue;
      ++crossings;
      EXPECT_GT(std::fabs(circuit[a].height.z_m - circuit[b].height.z_m), 4);
    }
  }
  EXPECT_GT(crossings, 0U);
}

Replay two_wild_players() {
  Recorder recorder({circuit_of(parse_course(kSmallRing, "a")), {{7.42, 43.73}}, 2, 2, 5});
  for (uint32_t frame = 0; frame < 900; ++frame) {
    recorder.frame({physics::Controls::of(frame / 20 % 3 == 0 ? 1 : 0, 1, 0),
                    physics::Controls::of(0.3, 0.8, 0, frame % 300 > 280)});
  }
  return recorder.replay();
}

bool plays_to_its_hash(const Replay& replay) {
  Race race(replay.definition);
  Playback playback(replay);
  while (!playback.ended(race)) race.frame(playback.input(race));
  return playback.agrees_with(race);
}

TEST(Replay, SavedInputGivesTheSameHashAndAlteredInputDoesNot) {
  const std::string text = to_text(two_wild_players());
  Replay replay = parse_replay(text, "a.replay");
  EXPECT_EQ(to_text(replay), text);
  EXPECT_TRUE(plays_to_its_hash(replay));
  ++replay.changes.back().controls.steer;
  replay.changes.back().controls.throttle = 0;
  EXPECT_FALSE(plays_to_its_hash(replay));
}

TEST(Replay, AFileOfFormat1StillPlaysToItsHash) {
  const Replay replay = read_replay(BOULEVARD_SOURCE_DIR "/tests/race/format-1.replay");
  EXPECT_EQ(replay.definition.players, 1U);
  EXPECT_EQ(replay.definition.response, physics::Response::kClassic);
  EXPECT_NEAR(replay.definition.circuit.length_m(), 217, 2);
  ASSERT_EQ(replay.changes.size(), 2U);
  EXPECT_EQ(replay.changes[1].controls, physics::Controls::of(0.6, 0.5, 0));
  EXPECT_TRUE(plays_to_its_hash(replay)) << "a change to the physics or the drivers strands users' replays";
}

TEST(Replay, ADamagedFileIsRefusedWithItsLine) {
  const std::string text = to_text(two_wild_players());
  const auto error = [](const std::string& damaged) {
    return refusal_of([&] { parse_replay(damaged, "a"); });
  };
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_EQ(error(with("laps 2", "laps 0")), "a:5: laps must be a whole number from 1 to 999");
  EXPECT_EQ(error(with("replay 1", "replay 2")),
            "a:1: format 2 needs a newer Boulevard; this one reads format 1");
  for (size_t size = 0; size + 2 < text.size(); size += 37)
    EXPECT_TRUE(error(text.substr(0, size)).starts_with("a:"));
}

}  // namespace
}  // namespace boulevard::race
