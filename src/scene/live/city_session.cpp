#include "scene/live/city_session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "scene/live/day_details.hpp"
#include "scene/live/details.hpp"
#include "scene/live/gazetteer.hpp"
#include "scene/live/transit_details.hpp"
#include "scene/map/map_bytes.hpp"
#include "simulation/edit_timeline.hpp"
#include "simulation/free_cars.hpp"

namespace boulevard::live {
namespace {

constexpr double kPlayerFrameS = 1.0 / 60;
constexpr double kLeastFrameGapS = 1.0 / 30;
constexpr double kFactsEveryS = 0.25;
constexpr double kFiguresEveryS = 1;
constexpr double kSlowestSpeed = 0.01;

template <class IdType>
IdType id_below(const Json& command, size_t count) {
  const auto index = command.at("id").get<double>();
  if (index < 0 || index >= static_cast<double>(count)) throw InputError("there is no such thing to select");
  return IdType(static_cast<uint32_t>(index));
}

LayerKind layer_named(const std::string& name) {
  if (name == "speed") return LayerKind::kSpeed;
  if (name == "flow") return LayerKind::kFlow;
  if (name == "density") return LayerKind::kDensity;
  if (name == "parking") return LayerKind::kParking;
  throw InputError("there is no layer called " + name);
}

}  // namespace

CitySession::CitySession(Venue venue, RunDefinition definition, SessionHost host, ScenarioKeeper keeper)
    : Theatre(std::move(venue), std::move(host)),
      definition_(std::move(definition)),
      editor_(std::move(keeper)) {
  check_definition(definition_);
  const double warmup_s = definition_.warmup_s;
  // No results are written, so none need pile up. That is all that a warm-up does to a run.
  definition_.warmup_s = std::max(definition_.duration_s.value_or(kLatestTimeS) - 1, 0.0);
  restart();
  go_to(seconds_of(simulation_->start()) + warmup_s);
}

/// Edits that were made on the way then hold from the start, as they do in a file that is saved.
void CitySession::restart() {
  if (simulation_) definition_.edits = Editor::edits_of(*simulation_);
  Simulation fresh(venue().plan, venue().network, definition_);
  const std::shared_ptr<const Network> before =
      simulation_ ? simulation_->edit_timeline().city().network : nullptr;
  simulation_.emplace(std::move(fresh));
  lookout_.emplace(simulation_->network());
  simulation_->watch_edits([this](const Remap& remap) {
    gauges_->remap(remap, simulation_->onlooker());
    follow_edit(remap);
  });
  if (before && before.get() != &simulation_->network()) follow_edit(Remap(*before, simulation_->network()));
  for (auto& [viewer, interest] : interests_) interest.edits = {};
  gauges_.emplace(simulation_->network(), simulation_->onlooker(), simulation_->now());
  simulation_->watch(
      [this](const Events& events, Tick tick) { gauges_->observe(events, simulation_->onlooker(), tick); });
  players_ = {};
  hurries_to_.reset();
}

void CitySession::follow_edit(const Remap& remap) {
  lookout_.emplace(remap.after());
  for (auto& [viewer, interest] : interests_) {
    interest.street = remap(interest.street);
    interest.junction = remap(interest.junction);
    if (!interest.day.outlasts_edits()) interest.day = {};
    interest.parked = {};
    interest.figures_of.reset();
  }
  redraw_map();
  announce();
}

void CitySession::edit(ViewerId viewer, const std::string& type, const Json& command) {
  const Message answer = editor_.obey(*simulation_, type, command);
  // The editor may have run on to a beat.
  if (hurries_to_ && *hurries_to_ <= simulation_->now()) hurries_to_.reset();
  for (auto& [each, interest] : interests_) send_edits(each, interest);
  send(viewer, answer);
}

void CitySession::send_edits(ViewerId viewer, Interest& interest) const {
  if (Message edits = editor_.news(*simulation_, interest.edits)) send(viewer, std::move(edits));
}

Message CitySession::list_places() const {
  return gazetteer_message(simulation_->plan(), simulation_->network());
}

std::vector<uint8_t> CitySession::draw_map() const {
  const Days* days = simulation_->life().days();
  if (days == nullptr) return map_bytes(simulation_->plan(), simulation_->network());
  const Settlement settlement = {*days->habitat().places, *days->habitat().doors, *days->habitat().parking};
  return map_bytes(simulation_->plan(), simulation_->network(), &settlement);
}

void CitySession::join(ViewerId viewer) {
  interests_[viewer] = {};
  Theatre::join(viewer);
}

void CitySession::leave(ViewerId viewer) {
  interests_.erase(viewer);
  players_.hand_back(*simulation_, viewer);
  Theatre::leave(viewer);
}

void CitySession::introduce(Json& hello) const {
  hello["session"] = "city";
  hello["seed"] = std::to_string(definition_.seed);
  hello["population"] = simulation_->life().days() != nullptr;
  hello["start"] = seconds_of(simulation_->start());
  hello["end"] = seconds_of(simulation_->end());
}

void CitySession::obey(ViewerId viewer, const std::string& type, const Json& command) {
  Interest& interest = interests_.at(viewer);
  if (type == "controls") return simulation_->set_controls(players_.car_of(viewer), controls_of(command));
  if (type == "layer") {
    interest.layer = layer_named(command.at("layer").get<std::string>());
    interest.figures_of.reset();
    interest.figures_due_s = 0;
    return touch(viewer);
  }
  if (type == "select") {
    select(interest, meaning_of_selection(*simulation_, command));
    interest.facts_due_s = 0;
    return touch(viewer);
  }
  if (type == "pause") {
    paused_ = command.at("paused").get<bool>();
    hurries_to_.reset();
  } else if (type == "speed") {
    const Json& speed = command.at("speed");
    speed_ =
        speed.is_null() ? Pacer::kFlatOut : std::clamp(speed.get<double>(), kSlowestSpeed, Pacer::kFlatOut);
  } else if (type == "step") {
    paused_ = true;
    hurries_to_ =
        std::min(hurries_to_.value_or(simulation_->now()), simulation_->now() + kTicksPerSecond) + 1;
  } else if (type == "take" || type == "handBack") {
    change_hands(viewer, type, command);
  } else if (type == "goto") {
    go_to(command.at("time").get<double>());
  } else if (Editor::takes(type)) {
    edit(viewer, type, command);
  } else {
    throw InputError("there is no command called " + type);
  }
  announce();
}

/// The past is reached by running again, which gives the same city.
void CitySession::go_to(double time_s) {
  const Tick time =
      ticks_of(std::clamp(time_s, seconds_of(simulation_->start()), seconds_of(simulation_->end())));
  if (time < simulation_->now()) restart();
  hurries_to_.reset();
  if (time > simulation_->now()) hurries_to_ = time;
}

void CitySession::select(Interest& interest, const Json& command) {
  const auto kind = command.at("kind").get<std::string>();
  interest.agent = {};
  interest.street = {};
  interest.junction = {};
  interest.day = {};
  interest.transit = {};
  interest.ticket = command.value("ticket", 0.0);
  const Demand& demand = definition_.demand;
  const size_t agents = simulation_->trip_counts().total + demand.wandering_cars + demand.wandering_people +
                        simulation_->life().stays().ids();
  if (kind == "agent") interest.agent = id_below<AgentId>(command, agents);
  if (kind == "street") interest.street = id_below<StreetId>(command, simulation_->network().streets.size());
  if (kind == "junction")
    interest.junction = id_below<JunctionId>(command, simulation_->network().junctions.size());
  if (kind == "nearest")
    interest.agent = agent_nearest({command.at("x").get<double>(), command.at("y").get<double>()});
  interest.transit = TransitChoice(*simulation_, command);
  interest.day = interest.agent ? DayChoice(*simulation_, interest.agent) : DayChoice(*simulation_, command);
  if (interest.day.is_in(*simulation_)) interest.agent = {};
}

void CitySession::change_hands(ViewerId viewer, const std::string& type, const Json& command) {
  if (type == "handBack") return players_.hand_back(*simulation_, viewer);
  players_.take(*simulation_, viewer, id_below<AgentId>(command, kMostAgents));
  speed_ = 1;
  paused_ = false;
  hurries_to_.reset();
}

AgentId CitySession::agent_nearest(Vec2 place) {
  constexpr double kReachM = 150;
  constexpr double kOnTheMapM = 500'000;
  if (length(place) > kOnTheMapM) return {};
  Frame frame;
  lookout_->look(simulation_->onlooker(), {box_of(place, place).grown(kReachM), place, kReachM}, frame);
  const std::vector<Figure>& figures = frame.seen.figures;
  const auto nearest =
      std::min_element(figures.begin(), figures.end(), [&](const Figure& a, const Figure& b) {
        return distance(to_vec2(a.pose.centre), place) < distance(to_vec2(b.pose.centre), place);
      });
  return nearest == figures.end() ? AgentId() : nearest->pose.agent;
}

void CitySession::announce() {
  for (auto& [viewer, interest] : interests_) interest.facts_due_s = interest.figures_due_s = 0;
  touch();
}

double CitySession::speed_now() const {
  if (simulation_->finished()) return 0;
  if (hurries_to_) return Pacer::kFlatOut;
  return paused_ || !has_been_seen() ? 0 : speed_;
}

double CitySession::step_s() const {
  return (players_.any() && !hurries_to_) || simulation_->frames_since_tick() > 0 ? kPlayerFrameS
                                                                                  : seconds_of(1);
}

void CitySession::run(uint32_t steps) {
  if (step_s() == kPlayerFrameS) {
    simulation_->frame();
  } else {
    simulation_->advance(steps);
  }
  touch();
  if (!simulation_->finished() && hurries_to_ != simulation_->now()) return;
  hurries_to_.reset();
  announce();
}

double CitySession::work() {
  pacer_.set_speed(speed_now(), now_s());
  const double each_s = step_s();
  uint32_t steps = pacer_.steps_due(each_s, now_s());
  // A player's input is read between any two frames.
  if (each_s == kPlayerFrameS) steps = std::min(steps, 1U);
  if (hurries_to_) steps = std::min(steps, *hurries_to_ - simulation_->now());
  if (steps > 0) {
    run(steps);
    pacer_.did(steps, each_s, now_s());
    pacer_.set_speed(speed_now(), now_s());
  }
  if (pacer_.speed() == 0) return send_frames(0, kLeastFrameGapS);
  const double frame_wait_s = send_frames(each_s / pacer_.speed(), players_.any() ? 0 : kLeastFrameGapS);
  return std::min(frame_wait_s, pacer_.wait_s(step_s(), now_s()));
}

void CitySession::fill_frame(ViewerId viewer, const Region& region, Frame& frame) {
  Interest& interest = interests_.at(viewer);
  if (now_s() >= interest.facts_due_s) {
    send_facts(viewer, interest);
    send_edits(viewer, interest);
    interest.facts_due_s = now_s() + kFactsEveryS;
  }
  if (now_s() >= interest.figures_due_s && interest.figures_of != gauges_->latest().at) {
    send_figures(viewer, interest);
    interest.figures_due_s = now_s() + kFiguresEveryS;
    interest.figures_of = gauges_->latest().at;
  }

  const Onlooker onlooker = simulation_->onlooker();
  lookout_->look(onlooker, region, frame);
  std::vector<Figure>& figures = frame.seen.figures;
  AgentId selected = interest.agent ? interest.agent : interest.day.agent(*simulation_);
  if (interest.transit) selected = interest.transit.agent(*simulation_);
  const auto is_selected = [&](const Figure& figure) { return figure.pose.agent == selected; };
  if (selected && std::none_of(figures.begin(), figures.end(), is_selected)) {
    if (const std::optional<Doings> doings = doings_of(onlooker, selected)) figures.push_back(doings->figure);
  }
  const double since_tick_s = simulation_->frames_since_tick() * kPlayerFrameS;
  if (simulation_->frames_since_tick() > 0) carry_on(frame.seen, static_cast<float>(since_tick_s));
  show_driving(viewer, interest, frame.seen);
  scenery_.add_waiting(*simulation_, region, frame.seen);
  fit_to_region(frame.seen, region, interest.driven ? interest.driven : selected);
  dress_figures(*simulation_, frame);
  if (Message stops = scenery_.news_of_stops(*simulation_, region, interest.stops))
    send(viewer, std::move(stops));
  if (const Days* days = simulation_->life().days()) {
    if (Message parked = parked_.news(days->fleet(), definition_.seed, region, interest.parked))
      send(viewer, std::move(parked));
  }
  frame.time_s = seconds_of(simulation_->now()) + since_tick_s;
  frame.pace = pacer_.achieved();
}

void CitySession::show_driving(ViewerId viewer, Interest& interest, Seen& seen) const {
  if (const AgentId driven = players_.car_of(viewer); driven != interest.driven) {
    interest.driven = driven;
    send(viewer, json_message("wheel", {{"id", driven ? Json(driven.index) : Json()}}));
  }
  if (Skids skids = show_free_cars(*simulation_, seen); skids != interest.skids) {
    interest.skids = std::move(skids);
    send(viewer, skids_message(interest.skids));
  }
}

Json CitySession::status() const {
  const Onlooker onlooker = simulation_->onlooker();
  const TripCounts trips = simulation_->trip_counts();
  Json out;
  out["paused"] = paused_;
  out["finished"] = simulation_->finished();
  out["speed"] = speed_ == Pacer::kFlatOut ? Json() : Json(speed_);
  if (hurries_to_) out["hurriesTo"] = seconds_of(*hurries_to_);
  if (speed_now() == 0) out["hash"] = fmt::format("{:016x}", simulation_->state_hash());
  out["vehicles"] = onlooker.vehicles() + simulation_->free_cars().cars().size();
  out["people"] = onlooker.people();
  out["standing"] = std::min(gauges_->latest().standing, onlooker.vehicles());
  out["speedKmh"] = tenths(gauges_->latest().mean_speed_kmh);
  out["trips"]["total"] = trips.total;
  out["trips"]["arrived"] = trips.arrived;
  out["trips"]["underWay"] = trips.under_way;
  out["trips"]["unroutable"] = trips.unroutable;
  add_day_counts(*simulation_, out);
  add_rider_counts(*simulation_, out);
  return out;
}

void CitySession::send_facts(ViewerId viewer, const Interest& interest) const {
  send(viewer, json_message("status", status()));
  Json details;
  if (interest.agent) details = agent_details(*simulation_, interest.agent);
  if (interest.street) details = street_details(*simulation_, *gauges_, interest.street);
  if (interest.street && simulation_->life().days() != nullptr)
    add_street_parking(*simulation_, interest.street, details);
  if (interest.junction) details = junction_details(*simulation_, *gauges_, interest.junction);
  if (interest.day.is_in(*simulation_)) details = interest.day.details(*simulation_);
  if (interest.transit) details = interest.transit.details(*simulation_);
  if (details.is_null()) return;
  details["ticket"] = interest.ticket;
  send(viewer, json_message("details", std::move(details)));
}

void CitySession::send_figures(ViewerId viewer, const Interest& interest) const {
  const Days* days = simulation_->life().days();
  const bool parking = interest.layer == LayerKind::kParking && days != nullptr;
  send(viewer, parking ? parking_layer(days->fleet()) : gauges_->layer_message(interest.layer));
  Json history;
  for (const Reading& reading : gauges_->history()) {
    history["time"].push_back(seconds_of(reading.at));
    history["vehicles"].push_back(reading.vehicles);
    history["people"].push_back(reading.people);
    history["standing"].push_back(reading.standing);
    history["speedKmh"].push_back(tenths(reading.mean_speed_kmh));
  }
  send(viewer, json_message("history", std::move(history)));
}

}  // namespace boulevard::live
