#include "network/tracks/lay_tracks.hpp"

namespace boulevard {

void lay_tracks(StreetPlan& /*plan*/) {}

}  // namespace boulevard
