#include "io/race/race_results.hpp"

#include <fmt/core.h>

#include <cmath>

#include "io/formats.hpp"
#include "io/results/collision_file.hpp"
#include "io/text/json_writer.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

std::string lap_clock(double seconds) {
  const auto ms = std::llround(seconds * 1000);
  return fmt::format("{}:{:02}.{:03}", ms / 60000, ms / 1000 % 60, ms % 1000);
}

std::string driver_of(const race::Race& race, uint32_t car) {
  return car < race.definition().players ? fmt::format("player {}", car + 1) : "computer";
}

}  // namespace

std::string to_json(const race::Race& race) {
  const race::RaceDefinition& definition = race.definition();
  std::string text;
  JsonWriter json(text, 2);
  json.object().key("format").integer(kResultFormat).key("version").text(program_version());
  json.key("circuit").text(definition.circuit.name).key("lap_m").decimal(definition.circuit.length_m(), 1);
  json.key("laps").integer(definition.laps).key("seed").integer(static_cast<int64_t>(definition.seed));
  json.key("response").text(race::kResponseNames[static_cast<size_t>(definition.response)]);
  json.key("projection").text(definition.projection.proj_string()).key("cars").array();
  for (const uint32_t car : race.order()) {
    const race::Standing& standing = race.standings()[car];
    json.object().key("place").integer(standing.place).key("id").text(race::kCarNames[car]);
    json.key("driver").text(driver_of(race, car)).key("laps").integer(standing.laps()).key("time_s");
    standing.finished ? json.decimal(standing.lap_ends_s.back(), 3) : json.null();
    json.key("lap_times_s").array();
    for (uint32_t lap = 0; lap < standing.laps(); ++lap) json.decimal(standing.lap_s(lap), 3);
    json.end().end();
  }
  json.end().key("collisions").integer(race.log().between_bodies());
  json.key("barrier_hits")
      .integer(static_cast<int64_t>(race.log().collisions().size() - race.log().between_bodies()));
  json.key("state_hash").text(fmt::format("{:016x}", race.state_hash())).end();
  return text + "\n";
}

std::string to_text(const race::Race& race) {
  const race::RaceDefinition& definition = race.definition();
  std::string text =
      fmt::format("{}: {} lap{} of {:.0f} m\n\nPlace  Car     Driver    Laps        Time    Best lap\n",
                  printable(definition.circuit.name), definition.laps, definition.laps == 1 ? "" : "s",
                  definition.circuit.length_m());
  for (const uint32_t car : race.order()) {
    const race::Standing& standing = race.standings()[car];
    double best_s = 1e30;
    for (uint32_t lap = 0; lap < standing.laps(); ++lap) best_s = maths::min(best_s, standing.lap_s(lap));
    text += fmt::format("{:5}  {:6}  {:8}  {:4}  {:>10}  {:>10}\n", standing.place, race::kCarNames[car],
                        driver_of(race, car), standing.laps(),
                        standing.finished ? lap_clock(standing.lap_ends_s.back()) : "unfinished",
                        standing.laps() > 0 ? lap_clock(best_s) : "");
  }
  return text + fmt::format("\nCollisions between cars: {}. State hash: {:016x}\n",
                            race.log().between_bodies(), race.state_hash());
}

RaceFolder::RaceFolder(const std::filesystem::path& folder, Tick trajectory_ticks)
    : folder_(folder), trajectory_frames_(trajectory_ticks * Simulation::kFramesPerTick) {
  prepare_folder(folder);
  if (trajectory_ticks > 0) trajectories_.emplace(folder / "trajectories.csv");
}

void RaceFolder::add_frame(const race::Race& race) {
  if (!trajectories_ || race.frames() < race::kCountdownFrames) return;
  if ((race.frames() - race::kCountdownFrames) % trajectory_frames_ != 0) return;
  std::string time;
  append_decimal(time, race.time_s(), 1);
  for (const physics::Body& car : race.cars())
    trajectories_->add_row(time, race::kCarNames[car.id], car.pose(), race.definition().projection);
}

void RaceFolder::write(const race::Recorder& recorder) {
  const race::Race& race = recorder.race();
  std::filesystem::remove(folder_ / "race.json");
  if (trajectories_) trajectories_->commit();
  write_file(folder_ / "race.replay", race::to_text(recorder.replay()));
  write_collisions(folder_ / "collisions.csv", race.log().collisions(), race.definition().projection,
                   [](uint32_t car) { return std::string(race::kCarNames[car]); });
  write_file(folder_ / "race.json", to_json(race));
}

}  // namespace boulevard
