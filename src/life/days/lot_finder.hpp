#pragma once

#include "life/days/habitat.hpp"
#include "network/geometry/box_grid.hpp"

namespace boulevard {

/// Finds public lots by place. A row at the kerb counts as the straight line from its first space to its
/// last, and any other lot as its way in on foot.
class LotFinder {
 public:
  /// For a lot that must not be chosen.
  static constexpr double kUnfit = 1e30;

  explicit LotFinder(const Habitat& habitat);

  double distance_m(LotId lot, Vec2 at) const;
  /// Counted from the lot's first.
  uint32_t nearest_space(LotId lot, Vec2 at) const;

  /// The lot for which its distance plus `added_m(lot)`, which is never negative, is least; none if all are
  /// unfit.
  template <class Added>
  LotId best(Vec2 at, const Added& added_m) const {
    LotId best;
    double least_m = kUnfit;
    const double widest_m =
        distance(at, (extent_.low + extent_.high) / 2.0) + distance(extent_.low, extent_.high);
    for (double radius_m = kFirstRadiusM; !rows_.empty(); radius_m *= 2) {
      grid_.near(box_of(at, at).grown(radius_m), [&](uint32_t index) {
        const double more_m = added_m(LotId(index));
        if (more_m >= least_m) return;
        const double score_m = distance_m(LotId(index), at) + more_m;
        if (score_m >= least_m) return;
        least_m = score_m;
        best = LotId(index);
      });
      if (least_m <= radius_m || radius_m > widest_m) break;
    }
    return best;
  }

 private:
  static constexpr double kFirstRadiusM = 100;

  struct Row {
    Vec2 first;
    Vec2 last;
    uint32_t spaces = 0;
  };

  Table<Row> rows_;
  Box extent_;
  BoxGrid grid_;
};

}  // namespace boulevard
