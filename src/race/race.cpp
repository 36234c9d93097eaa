#include "race/race.hpp"

#include <algorithm>
#include <tuple>

#include "base/random.hpp"

namespace boulevard::race {
namespace {

constexpr physics::Handling kRacer = {1.3, 7.5, 130, 48};
constexpr BodySize kRacerSize = {4.2F, 1.85F};
constexpr double kGridRowM = 6;
constexpr double kSlipstreamM = 25;
constexpr double kSlipstreamShare = 0.15;  ///< More power and top speed, right behind another car.
constexpr double kSlowestRaceMs = 2;

physics::Body car_on_grid(const Circuit& circuit, uint32_t car, int64_t station) {
  physics::Body body;
  body.id = car;
  body.role = physics::Role::kDriven;
  body.size = kRacerSize;
  body.mass_kg = 1100;
  body.handling = kRacer;
  body.centre = circuit[station].beside(within_barriers(circuit[station], car % 2 == 0 ? -2 : 2));
  body.heading_rad = physics::heading_of(circuit[station].direction);
  return body;
}

}  // namespace

Race::Race(RaceDefinition definition)
    : world_(definition.response, std::make_shared<const physics::Scenery>(barriers_of(definition.circuit))) {
  RacingLine line = racing_line(definition.circuit, kRacer);
  fixed_ = std::make_shared<const Fixed>(Fixed{std::move(definition), std::move(line)});
  const Circuit& circuit = fixed_->definition.circuit;
  const uint64_t seed = fixed_->definition.seed;
  for (uint32_t car = 0; car < kRaceCars; ++car) {
    // The quicker tend to start behind, and have to pass.
    drivers_.emplace_back(seed, car,
                          0.99 - 0.015 * car - 0.03 * Random(seed, car, purpose("racer skill")).unit());
    standings_[car].station = -static_cast<int64_t>((kRaceCars - car) * kGridRowM / circuit.spacing_m);
    standings_[car].place = kRaceCars - car;
    world_.add(car_on_grid(circuit, car, standings_[car].station));
    follow(car);
  }
}

void Race::frame(const PlayerControls& players) {
  if (++frames_ <= kCountdownFrames) return;
  const Field field = {definition().circuit, fixed_->line, cars(), standings_};
  for (uint32_t k = 0; k < kRaceCars; ++k) {
    const bool by_hand = k < definition().players && !standings_[k].finished;
    car(k).controls = by_hand ? players[k] : drivers_[k].drive(field);
  }
  find_slipstreams();
  log_.add(frames_ - kCountdownFrames, world_.step());
  for (uint32_t k = 0; k < kRaceCars; ++k) follow(k);
  uint32_t place = 0;
  for (const uint32_t k : order()) standings_[k].place = ++place;
}

void Race::find_slipstreams() {
  for (physics::Body& own : world_.bodies()) {
    double tow = 0;
    for (const physics::Body& other : cars()) {
      const Vec2 offset = other.centre - own.centre;
      const double ahead_m = dot(offset, own.forward);
      if (ahead_m > 0 && std::fabs(cross(own.forward, offset)) < 2 && own.height.meets(other.height))
        tow = maths::max(tow, 1 - ahead_m / kSlipstreamM);
    }
    own.handling.power_w_kg = kRacer.power_w_kg * (1 + kSlipstreamShare * tow);
    own.handling.top_m_s = kRacer.top_m_s * (1 + kSlipstreamShare * tow);
  }
}

/// A car is followed from station to station, so no lap counts that was not driven.
void Race::follow(uint32_t car) {
  const Circuit& circuit = definition().circuit;
  physics::Body& body = world_.bodies()[car];
  Standing& standing = standings_[car];
  const auto past_m = [&](int64_t k) { return dot(body.centre - circuit[k].at, circuit[k].direction); };
  for (uint32_t step = 0; step < 4 && past_m(standing.station + 1) >= 0; ++step) ++standing.station;
  for (uint32_t step = 0; step < 4 && past_m(standing.station) < 0; ++step) --standing.station;
  const Station& from = circuit[standing.station];
  const Station& to = circuit[standing.station + 1];
  const double between_m = past_m(standing.station) - past_m(standing.station + 1);
  const double share = maths::clamp(past_m(standing.station) / maths::max(between_m, 1e-6), 0.0, 1.0);
  const double before_m = standing.along_m;
  standing.along_m = (static_cast<double>(standing.station) + share) * circuit.spacing_m;
  standing.left_m = cross(from.direction, body.centre - from.at);
  standing.wrong_way = dot(body.forward, from.direction) < -0.3;
  body.height = {from.height.z_m + (to.height.z_m - from.height.z_m) * static_cast<float>(share),
                 from.height.level};

  const double line_m = (standing.laps() + 1) * circuit.length_m();
  if (standing.finished || standing.along_m < line_m) return;
  standing.lap_ends_s.push_back(time_s() - physics::kFrameS * (standing.along_m - line_m) /
                                               (standing.along_m - before_m));
  standing.finished = standing.laps() == definition().laps;
}

std::array<uint32_t, kRaceCars> Race::order() const {
  const auto rank = [this](uint32_t car) {
    const Standing& standing = standings_[car];
    return std::tuple(!standing.finished, standing.finished ? standing.lap_ends_s.back() : -standing.along_m,
                      car);
  };
  std::array<uint32_t, kRaceCars> cars = {0, 1, 2, 3};
  std::sort(cars.begin(), cars.end(), [&](uint32_t a, uint32_t b) { return rank(a) < rank(b); });
  return cars;
}

bool Race::over() const {
  const double longest_s = 60 + definition().laps * definition().circuit.length_m() / kSlowestRaceMs;
  return (definition().players == 0 && time_s() > longest_s) ||
         std::all_of(standings_.begin(), standings_.end(), [](const Standing& one) { return one.finished; });
}

uint64_t Race::state_hash() const {
  uint64_t hash = mix(world_.state_hash(), frames_);
  for (const Standing& standing : standings_) {
    for (const double end_s : standing.lap_ends_s) hash = mix(hash, maths::bits_as<uint64_t>(end_s));
  }
  return hash;
}

}  // namespace boulevard::race
