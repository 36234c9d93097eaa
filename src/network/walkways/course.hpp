#pragma once

#include <vector>

#include "network/path.hpp"
#include "network/walkways/bundle.hpp"

namespace boulevard::walk {

/// A lorry is posed at steps of up to this length along a bend.
inline constexpr double kPoseStepM = 3;

/// A point of the line that a vehicle's front and rear follow.
struct Station {
  Vec2 at;
  double along_m = 0;
  Levels levels = 0;  ///< Of the piece that starts here.
};
using Course = std::vector<Station>;

/// The axis of a capsule that vehicles sweep. It is on the levels of its rear.
struct Axis {
  Station rear;
  Station front;
};

/// Appends the line `left_m` beside a path, from `from_m` to `to_m` along it, measured `shift_m` farther on.
void append_beside(Span<const PathPoint> line, float left_m, float from_m, float to_m, double shift_m,
                   Course& course);

bool is_straight(const Course& course);

/// As few straight pieces as keep close to a course.
void find_pieces(const Course& course, std::vector<Axis>& axes);

/// The poses of a lorry that leave a course by more than `spare_m`, or that lie on two levels. Each is
/// made `overhang_m` longer at both ends.
void find_poses(const Course& course, double spare_m, double overhang_m, std::vector<Axis>& axes);

}  // namespace boulevard::walk
