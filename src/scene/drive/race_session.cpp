#include "scene/drive/race_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace boulevard::live {
namespace {

constexpr uint32_t kStatusEveryFrames = 6;
constexpr double kRaceLightS = 15 * 3600;  ///< Races are run in the afternoon.
constexpr uint32_t kLongestStepFrames = 600;

uint32_t whole_number(const Json& command, const char* key, uint32_t least, uint32_t most) {
  const auto number = command.at(key).get<double>();
  if (number < least || number > most)
    throw InputError(fmt::format("{} must be from {} to {}", key, least, most));
  return static_cast<uint32_t>(number);
}

}  // namespace

bool is_raced_on(const race::RaceDefinition& definition, const StreetPlan& plan) {
  return definition.circuit.on_streets && length(plan.projection.to_plane(definition.projection.origin)) < 1;
}

RaceSession::RaceSession(Venue venue, race::Replay first, SessionHost host)
    : Theatre(std::move(venue), std::move(host)) {
  line_up(std::move(first));
}

void RaceSession::line_up(race::Replay replay) {
  played_ = std::move(replay);
  recorder_.emplace(played_.definition);
  playback_.reset();
  if (played_.frames > 0) playback_.emplace(played_);
  paused_ = false;
  for (auto& [viewer, told] : told_) told.course = false;
}

void RaceSession::join(ViewerId viewer) {
  told_[viewer] = {};
  Theatre::join(viewer);
}

void RaceSession::leave(ViewerId viewer) {
  told_.erase(viewer);
  Theatre::leave(viewer);
  for (uint32_t player = 0; player < race::kMostPlayers; ++player) {
    if (hands_[player] == viewer) controls_[player] = {};
  }
  if (told_.empty()) paused_ = started_;
}

void RaceSession::introduce(Json& hello) const {
  hello["session"] = "race";
  hello["seed"] = "";
  hello["start"] = hello["end"] = kRaceLightS;
}

/// The file that a page has sent, or else the race that was last run.
race::Replay RaceSession::read_replay(const Json& command) const {
  if (!command.contains("text")) return playback_ ? played_ : recorder_->replay();
  const auto name = command.at("name").get<std::string>();
  race::Replay replay = race::parse_replay(command.at("text").get<std::string>(), name);
  if (!venue().plan->ways.empty() && !is_raced_on(replay.definition, *venue().plan))
    throw InputError(name + ": was not raced on this map");
  return replay;
}

void RaceSession::obey(ViewerId viewer, const std::string& type, const Json& command) {
  if (type == "controls") {
    const uint32_t player = whole_number(command, "player", 0, race::kMostPlayers - 1);
    controls_[player] = controls_of(command);
    hands_[player] = viewer;
    return;
  }
  if (type == "save")
    return send(viewer, json_message("saved", {{"text", race::to_text(read_replay(Json::object()))}}));
  if (type == "start") {
    race::RaceDefinition definition = played_.definition;
    definition.players = whole_number(command, "players", 0, race::kMostPlayers);
    // The computer drivers have another day each time.
    if (started_) definition.seed = (definition.seed + 1) % INT64_MAX;
    line_up({std::move(definition), {}});
    started_ = true;
  } else if (type == "replay") {
    line_up(read_replay(command));
    started_ = true;
  } else if (type == "pause") {
    paused_ = command.at("paused").get<bool>();
  } else if (type == "step") {
    const uint32_t frames =
        command.contains("frames") ? whole_number(command, "frames", 1, kLongestStepFrames) : 1;
    paused_ = started_;
    for (uint32_t k = 0; k < frames && started_ && !ended(); ++k) step();
  } else {
    throw InputError("there is no command called " + type);
  }
  announce();
}

void RaceSession::announce() {
  for (auto& [viewer, told] : told_) told.status_due = 0;
  touch();
}

void RaceSession::step() {
  recorder_->frame(playback_ ? playback_->input(race()) : controls_);
  touch();
  if (!ended()) return;
  announce();
  if (on_end_ && !playback_) on_end_(recorder_->replay());
}

double RaceSession::work() {
  const auto keep_pace = [this] { pacer_.set_speed(started_ && !paused_ && !ended() ? 1 : 0, now_s()); };
  keep_pace();
  // One at a time, so that input is read between any two.
  if (pacer_.steps_due(physics::kFrameS, now_s()) > 0) {
    step();
    pacer_.did(1, physics::kFrameS, now_s());
    keep_pace();
  }
  if (pacer_.speed() == 0) return send_frames(0, 0);
  return std::min(send_frames(physics::kFrameS, 0), pacer_.wait_s(physics::kFrameS, now_s()));
}

void RaceSession::fill_frame(ViewerId viewer, const Region& /*region*/, Frame& frame) {
  frame = {kRaceLightS + race().frames() * physics::kFrameS, pacer_.achieved(), 0, {}, {}, {}};
  Skids skids;
  for (const physics::Body& car : race().cars()) {
    Pose pose = car.pose();
    pose.travelled_m = static_cast<float>(race().standings()[car.id].along_m);
    frame.seen.figures.push_back({pose, static_cast<Lamps>(racer_look(car.id) | brake_lamps_of(car))});
    note_skid(car, skids);
  }
  Told& told = told_.at(viewer);
  if (!told.course) send(viewer, json_message("course", course()));
  if (race().frames() >= told.status_due) {
    send(viewer, json_message("race", status()));
    told.status_due = race().frames() + kStatusEveryFrames;
  }
  if (skids != told.skids) send(viewer, skids_message(skids));
  told.course = true;
  told.skids = std::move(skids);
}

Json RaceSession::course() const {
  const race::Circuit& circuit = race().definition().circuit;
  Json out;
  out["name"] = circuit.name;
  out["length"] = tenths(circuit.length_m());
  out["onStreets"] = !venue().plan->ways.empty();
  for (const race::Station& station : circuit.stations) {
    for (const double value :
         {station.at.x, station.at.y, double{station.height.z_m}, station.left_m, station.right_m})
      out["stations"].push_back(std::floor(value * 1000 + 0.5) / 1000);
  }
  return out;
}

Json RaceSession::status() const {
  Json out;
  out["stage"] = !started_ ? "waiting" : ended() ? "ended" : paused_ ? "paused" : "running";
  out["time"] = race().time_s();
  out["laps"] = race().definition().laps;
  out["players"] = race().definition().players;
  out["replay"] = playback_.has_value();
  out["collisions"] = race().log().between_bodies();
  out["hash"] = fmt::format("{:016x}", race().state_hash());
  out["strayed"] = playback_ && ended() && !playback_->agrees_with(race());
  for (const race::Standing& standing : race().standings()) {
    out["cars"].push_back({{"place", standing.place},
                           {"along", tenths(standing.along_m)},
                           {"lapEnds", standing.lap_ends_s},
                           {"finished", standing.finished},
                           {"wrongWay", standing.wrong_way}});
  }
  return out;
}

}  // namespace boulevard::live
