#pragma once

#include <memory>

#include "life/days/fleet.hpp"
#include "scene/live/frame.hpp"

namespace boulevard::live {

/// The cars of a lot that can be seen, each with its `CarId` for an agent. `seed` is the run's.
std::vector<Pose> parked_poses(const Fleet& fleet, LotId id, uint64_t seed);

/// Finds the parked cars that a page can see. Its cost follows the lots in view.
class ParkedCars {
 public:
  /// What one page was last sent.
  struct Sent {
    uint64_t asked = 0;  ///< Covers the region and all the city's parking.
    uint64_t shown = 0;
  };

  /// The cars in the region as bodies, each with its `CarId` for an id; null if the page has them already.
  /// `seed` is the run's, from which their bodies are drawn.
  Message news(const Fleet& fleet, uint64_t seed, const Region& region, Sent& sent);

 private:
  void index(const Habitat& habitat);

  std::shared_ptr<const Parking> parking_;
  BoxGrid lots_;
};

/// For each road, how full the public lots are that it leads into.
Message parking_layer(const Fleet& fleet);

}  // namespace boulevard::live
