#pragma once

#include <optional>
#include <vector>

#include "network/geometry/polyline.hpp"
#include "network/walkways/surroundings.hpp"

namespace boulevard::walk {

inline constexpr double kNarrowestM = 0.9;  ///< Two people can just pass.
inline constexpr double kUsualShiftM = 4.5;

/// A line that is to be kept from vehicles, and how it may yield.
struct Yielding {
  double width_m = 0;
  Levels levels = 0;
  std::optional<Side> away = {};  ///< The side on which the road does not lie, if that is known.
  double most_shift_m = kUsualShiftM;
  bool starts_in_road = false;
  bool ends_in_road = false;
};

struct Portion {
  Polyline line;
  double width_m = 0;  ///< 0 where there is no way past the vehicles.

  bool blocked() const { return width_m == 0; }
};

/// Moves walkways out of the way of vehicles. Each thread needs its own.
class Clearer {
 public:
  explicit Clearer(const Hazards& hazards) : hazards_(hazards), around_(hazards) {}

  /// The nearest place, within `kUsualShiftM`, that has `room_m` to every hazard.
  std::optional<Vec2> clear_place(Vec2 point, Levels levels, double room_m);

  /// Pushes a line aside where it must, failing that narrows it, and failing that marks it as blocked. Its
  /// ends stay. The portions join end to end; there are none if the line is clear as it is.
  std::vector<Portion> clear_line(const Polyline& line, const Yielding& how);

  /// Quicker, for the usual line that needs no more than its corners pushed a little and rounded. Returns
  /// whether that was enough, and if not leaves the line as it was.
  bool nudge(Polyline& line, const Yielding& how);

  /// The line pushed aside at its full width, if that is enough.
  std::optional<Polyline> push_whole(const Polyline& line, const Yielding& how);

 private:
  class Portions;

  bool nudge_to(Place next, bool last, const Yielding& how);
  bool nudge_piece(const Polyline& line, size_t end, const Yielding& how);
  void find_too_close(const Polyline& line, const Yielding& how);
  void add_too_close(Vec2 from, Vec2 to, double along_m, double room_m);
  std::vector<Portion> push(const Polyline& line, const Yielding& how);
  void push_stretch(const Polyline& line, const Yielding& how, Portions& portions);
  std::optional<Vec2> push_point(Place place, const Yielding& how);
  bool bridge(Vec2 from, Vec2 to, const Yielding& how, int depth, Polyline& line);
  std::vector<Portion> narrow(const Polyline& line, Yielding how);

  const Hazards& hazards_;
  Surroundings around_;
  std::vector<NearBundle> store_;
  Span<const NearBundle> nearby_;
  std::vector<Stretch> stretches_;
  std::vector<Place> places_;
  Polyline way_;
};

}  // namespace boulevard::walk
