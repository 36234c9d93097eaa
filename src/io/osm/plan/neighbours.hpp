#pragma once

#include <array>
#include <vector>

#include "io/osm/plan/draft.hpp"
#include "network/geometry/box_grid.hpp"

namespace boulevard::osm {

/// The nearest way that runs alongside, on one side.
struct Neighbour {
  const DraftWay* way = nullptr;
  double gap_m = 0;  ///< Between the two centre lines.
  bool same_heading = false;
};

/// A look to the left and to the right from one place on a way, which stands for a short stretch of it.
struct Glance {
  double length_m = 0;
  std::array<Neighbour, 2> sides;
};

/// Finds the public streets that run alongside a way on its own level. The draft's ways must stay where they
/// are while it is in use.
class Neighbours {
 public:
  static constexpr double kReachM = 22;

  explicit Neighbours(const Draft& draft);

  /// Glances along the segment that starts at a position in a way's nodes. They last until the next call.
  const std::vector<Glance>& along(const DraftWay& way, size_t position);

 private:
  struct Segment {
    Vec2 from;
    Vec2 to;
    const DraftWay* way;
  };

  const Draft& draft_;
  std::vector<Segment> segments_;
  BoxGrid grid_;
  std::vector<Glance> glances_;
};

}  // namespace boulevard::osm
