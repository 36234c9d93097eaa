#pragma once

#include "base/span.hpp"
#include "race/racing_line.hpp"
#include "race/standing.hpp"

namespace boulevard::race {

/// What a driver can see. Cars and standings are in one order.
struct Field {
  const Circuit& circuit;
  const RacingLine& line;
  Span<const physics::Body> cars;
  Span<const Standing> standings;
};

/// Follows the racing line, pulls out to pass, leans on rivals, and backs out of trouble. It has only the
/// controls that a player has.
class ComputerDriver {
 public:
  /// `skill` is the share of the racing line's speed that it dares, on average.
  ComputerDriver(uint64_t seed, uint32_t car, double skill);

  /// Once a frame.
  physics::Controls drive(const Field& field);

 private:
  struct Plan {
    double left_m = 0;
    double speed_m_s = 0;
  };

  double form(const Standing& standing) const;
  void mind_rival(const Field& field, uint32_t rival, const Station& aim, Plan& plan);
  bool backs_out(double speed_m_s);

  uint64_t seed_;
  uint32_t car_;
  double skill_;
  double boldness_;  ///< From 0 to 1: how little room it leaves.
  double off_line_m_ = 0;
  bool started_ = false;
  uint32_t stuck_frames_ = 0;
  uint32_t reverse_frames_ = 0;
  uint32_t reversals_ = 0;
};

}  // namespace boulevard::race
