#pragma once

#include "bundle/archive.hpp"
#include "plan/edits/edit.hpp"

namespace boulevard::bundle {

template <class Archive>
void transfer(Archive& archive, Locator& whole) {
  auto& [at, from, to, way, street, direction, bearing_deg] = whole;
  archive(at, from, to, way, street, direction, bearing_deg);
}

/// Its source is left out, since it names a file of the publisher's.
template <class Archive>
void transfer(Archive& archive, Edit& whole) {
  auto& [kind, place, start_s, end_s, except_buses, except_access, forward_lanes, backward_lanes, width_m,
         side, speed_kmh, crossing, control, greens_s, cycle_s, offset_s, stop, line, name, source] = whole;
  archive(kind, place, start_s, end_s, except_buses, except_access, forward_lanes, backward_lanes, width_m,
          side, speed_kmh, crossing, control, greens_s, cycle_s, offset_s, stop, line, name);
}

}  // namespace boulevard::bundle
