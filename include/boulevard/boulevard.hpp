// A living city inside another program. docs/library.md has the manual.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "boulevard/basics.hpp"
#include "boulevard/state.hpp"

namespace boulevard::v1 {

/// A key of a scenario file and its value, such as {"demand.population", "5000"} or {"start", "07:30"}.
/// Text needs no quotes, and an array is spelled as in the file: {"at", "[7.4215, 43.7365]"}.
struct Setting {
  std::string key;
  std::string value;
};

struct Options {
  uint32_t threads = 0;  ///< 0 leaves it to the scenario, or else takes every core. No result depends on it.
  std::vector<Setting> settings = {};  ///< They override a scenario's.
  /// Hears of each thing that was guessed or passed over.
  std::function<void(std::string_view)> on_warning = {};
};

struct Controls {
  float steer = 0;     ///< From -1, full right, to 1, full left.
  float throttle = 0;  ///< From 0 to 1.
  float brake = 0;     ///< From 0 to 1. Held at a standstill, it reverses.
  bool handbrake = false;
};

/// One thread at a time may use a simulation. Several simulations may run at once.
///
/// A span that it gives is valid until the next call of the same function, or of one that steps.
class BOULEVARD_API Simulation {
 public:
  static constexpr double kFrameS = 1.0 / 60;

  /// `input` is a map's file, a scenario's file or "town:KM". Both throw `InputError`.
  static Simulation load(const std::string& input, const Options& options = {});
  /// `map` holds the bytes of a map's file, and is not needed afterwards.
  static Simulation load_from_memory(std::span<const std::byte> map, const Options& options = {});

  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// Another with the same future.
  Simulation clone() const;

  /// These two step, even past the scenario's end. Traffic moves on every sixth frame.
  void frame();
  /// Runs whole frames and keeps the rest for its next call, so it can be given any display's frame time.
  void run(double seconds);
  /// Since the first midnight.
  double time_s() const;
  /// Whether the scenario's time is up, or its trips have all ended.
  bool finished() const;
  /// As in the command's summary.
  uint64_t state_hash() const;

  /// Takes a vehicle out of the traffic, if need be, and holds its controls until they are next given. False
  /// for a person, a wreck, or a vehicle that is not on the street.
  bool drive(Id vehicle, const Controls& controls);
  /// It drives itself to a lane and rejoins the traffic.
  void hand_back(Id vehicle);

  /// Takes the keys of a scenario's [[edit]], and gives a number for `remove_edit`. Both throw `InputError`.
  uint32_t add_edit(const std::vector<Setting>& edit);
  void remove_edit(uint32_t edit);

  /// Everybody on the street. Between its moves the traffic is carried on at its speed, so that it is smooth.
  std::span<const Pose> poses();
  std::span<const Pose> parked_cars();
  /// In the same order each time, until the map changes.
  std::span<const Signal> signals();
  /// What happened during the latest `frame` or `run`.
  std::span<const Event> events() const;
  /// Builds the triangles of the map. Where surfaces lie at one height, a later mesh covers an earlier one.
  std::vector<Mesh> meshes() const;

  LonLat to_lon_lat(Position position) const;
  Position to_position(LonLat place) const;

 private:
  struct State;
  explicit Simulation(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace boulevard::v1
