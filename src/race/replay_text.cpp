#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/error.hpp"
#include "race/replay.hpp"

/// Every number is whole, so a replay reads back exactly, here and in a browser. docs/race.md has the format.
namespace boulevard::race {
namespace {

constexpr double kNanodegrees = 1e9;
constexpr int64_t kFarthestMm = 500'000'000;
constexpr int64_t kMostStations = 200'000;
constexpr int64_t kMostReplayFrames = int64_t{24} * 3600 * physics::kFramesPerSecond;

int64_t scaled(double value, double by) { return static_cast<int64_t>(std::floor(value * by + 0.5)); }

class ReplayReader {
 public:
  ReplayReader(std::string_view text, std::string_view file_name) : rest_(text), file_name_(file_name) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  Replay read() {
    if (!next_line() || word() != "boulevard" || word() != "replay")
      refuse("is not a replay, which starts with \"boulevard replay 1\"");
    if (const int64_t format = number("format", 1, INT32_MAX); format > kReplayFormat)
      refuse(
          fmt::format("format {} needs a newer Boulevard; this one reads format {}", format, kReplayFormat));
    Replay replay;
    RaceDefinition& definition = replay.definition;
    expect("name");
    const std::string name(trimmed(line_));
    line_ = {};
    const bool on_streets = keyed("streets", 0, 1) == 1;
    definition.projection.origin.lon = static_cast<double>(keyed("origin", -360e9, 360e9)) / kNanodegrees;
    definition.projection.origin.lat = static_cast<double>(number("latitude", -90e9, 90e9)) / kNanodegrees;
    definition.laps = static_cast<uint32_t>(keyed("laps", 1, kMostLaps));
    definition.players = static_cast<uint32_t>(keyed("players", 0, kMostPlayers));
    definition.seed = static_cast<uint64_t>(keyed("seed", 0, INT64_MAX));
    definition.response = read_response();
    replay.frames = static_cast<uint32_t>(keyed("frames", 0, kMostReplayFrames));
    replay.state_hash = read_hash();
    definition.circuit = circuit_through(read_stations());
    definition.circuit.name = name;
    definition.circuit.on_streets = on_streets;
    read_changes(replay);
    if (next_line()) refuse("goes on after its last input");
    return replay;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("{}:{}: {}", file_name_, std::max(line_number_, 1U), cause));
  }

  static std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kBlanks = " \t\r";
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    return text.substr(0, text.find_last_not_of(kBlanks) + 1);
  }

  bool next_line() {
    if (!trimmed(line_).empty()) refuse("has too many values on this line");
    for (line_ = {}; line_.empty() && !rest_.empty(); ++line_number_) {
      line_ = trimmed(rest_.substr(0, rest_.find('\n')));
      rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size() - 1) + 1);
    }
    return !line_.empty();
  }

  void need_line() {
    if (!next_line()) refuse("is cut short");
  }

  std::string_view word() {
    line_ = trimmed(line_);
    const std::string_view first = line_.substr(0, line_.find_first_of(" \t"));
    line_.remove_prefix(first.size());
    return first;
  }

  void expect(std::string_view key) {
    need_line();
    if (word() != key) refuse(fmt::format("should have \"{}\" here", key));
  }

  template <class Whole>
  bool read_whole(Whole& value, int base) {
    const std::string_view text = word();
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
    return error == std::errc() && end == text.data() + text.size();
  }

  int64_t number(std::string_view what, int64_t least, int64_t most) {
    int64_t value = 0;
    if (!read_whole(value, 10) || value < least || value > most)
      refuse(fmt::format("{} must be a whole number from {} to {}", what, least, most));
    return value;
  }

  int64_t keyed(std::string_view key, int64_t least, int64_t most) {
    expect(key);
    return number(key, least, most);
  }

  double metres(std::string_view what, int64_t least_mm, int64_t most_mm) {
    return static_cast<double>(number(what, least_mm, most_mm)) / 1000;
  }

  physics::Response read_response() {
    expect("response");
    const auto* const found = std::find(kResponseNames.begin(), kResponseNames.end(), word());
    if (found == kResponseNames.end()) refuse("response must be classic or impulse");
    return static_cast<physics::Response>(found - kResponseNames.begin());
  }

  uint64_t read_hash() {
    expect("hash");
    uint64_t hash = 0;
    if (!read_whole(hash, 16)) refuse("hash must be 16 hexadecimal digits");
    return hash;
  }

  std::vector<Station> read_stations() {
    std::vector<Station> stations(static_cast<size_t>(keyed("stations", 8, kMostStations)));
    const auto check_gap = [this](const Station& a, const Station& b) {
      if (std::fabs(distance(a.at, b.at) - 2) > 1.5)
        refuse("stations must be about 2 m apart, all the way round");
    };
    for (size_t k = 0; k < stations.size(); ++k) {
      need_line();
      Station& station = stations[k];
      station.at.x = metres("x", -kFarthestMm, kFarthestMm);
      station.at.y = metres("y", -kFarthestMm, kFarthestMm);
      station.height.z_m = static_cast<float>(metres("z", -400'000, 400'000));
      station.height.level = static_cast<int8_t>(number("level", INT8_MIN, INT8_MAX));
      station.left_m = metres("left", 1000, 20'000);
      station.right_m = metres("right", 1000, 20'000);
      if (k > 0) check_gap(stations[k - 1], station);
    }
    check_gap(stations.back(), stations.front());
    return stations;
  }

  void read_changes(Replay& replay) {
    constexpr int64_t kFull = physics::Controls::kFull;
    const int64_t players = replay.definition.players;
    InputChange change;
    for (int64_t left = keyed("inputs", 0, players * replay.frames); left > 0; --left) {
      need_line();
      change.frame = static_cast<uint32_t>(number("frame", change.frame, replay.frames));
      change.player = static_cast<uint32_t>(number("player", 1, players) - 1);
      change.controls.steer = static_cast<int8_t>(number("steer", -kFull, kFull));
      change.controls.throttle = static_cast<uint8_t>(number("throttle", 0, kFull));
      change.controls.brake = static_cast<uint8_t>(number("brake", 0, kFull));
      change.controls.handbrake = number("handbrake", 0, 1) == 1;
      replay.changes.push_back(change);
    }
  }

  std::string_view rest_;
  std::string_view file_name_;
  std::string_view line_;
  uint32_t line_number_ = 0;
};

}  // namespace

std::string to_text(const Replay& replay) {
  const RaceDefinition& definition = replay.definition;
  const Circuit& circuit = definition.circuit;
  std::string name = circuit.name;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < ' '; }, ' ');
  std::string text = fmt::format(
      "boulevard replay {}\nname {}\nstreets {:d}\norigin {} {}\nlaps {}\nplayers {}\nseed {}\nresponse {}\n"
      "frames {}\nhash {:016x}\nstations {}\n",
      kReplayFormat, name, circuit.on_streets, scaled(definition.projection.origin.lon, kNanodegrees),
      scaled(definition.projection.origin.lat, kNanodegrees), definition.laps, definition.players,
      definition.seed, kResponseNames[static_cast<size_t>(definition.response)], replay.frames,
      replay.state_hash, circuit.count());
  for (const Station& station : circuit.stations) {
    text += fmt::format("{} {} {} {:d} {} {}\n", scaled(station.at.x, 1000), scaled(station.at.y, 1000),
                        scaled(station.height.z_m, 1000), station.height.level, scaled(station.left_m, 1000),
                        scaled(station.right_m, 1000));
  }
  text += fmt::format("inputs {}\n", replay.changes.size());
  for (const InputChange& change : replay.changes) {
    const physics::Controls& controls = change.controls;
    text += fmt::format("{} {} {:d} {:d} {:d} {:d}\n", change.frame, change.player + 1, controls.steer,
                        controls.throttle, controls.brake, controls.handbrake);
  }
  return text;
}

Replay parse_replay(std::string_view text, std::string_view file_name) {
  return ReplayReader(text, file_name).read();
}

}  // namespace boulevard::race
