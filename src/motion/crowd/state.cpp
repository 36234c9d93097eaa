#include "motion/crowd/state.hpp"

namespace boulevard {

void CrowdState::resize_slots(uint32_t count) {
  bodies.resize(count);
  minds.resize(count);
  spots.resize(count, crowd::kNowhere);
  neighbours.resize(size_t{count} * crowd::kMostNeighbours);
  notices.resize(count);
  alarms.resize(count);
  row_of.resize(count);
  vacant.resize(count, 1);
  for (Buffer<uint8_t>* marks : {&eventful, &noticed, &rests, &attends, &alarmed}) marks->resize(count);
}

crowd::View CrowdState::view(const Beat& beat) {
  return {.network = beat.network_view(),
          .meeting = beat.meeting.view(),
          .seed = beat.settings.seed,
          .now = beat.now,
          .sample = sample,
          .steps = steps,
          .appeals = appeals,
          .bodies = bodies,
          .minds = minds,
          .door_paths = door_paths,
          .spots = spots,
          .neighbours = neighbours,
          .notices = notices,
          .alarms = alarms,
          .row_of = row_of,
          .vacant = vacant,
          .eventful = eventful,
          .noticed = noticed,
          .rests = rests,
          .attends = attends,
          .alarmed = alarmed,
          .order = order,
          .ranks = {rank_x.data(), rank_y.data(), sighted.data(), at_top.data()},
          .strips = strips,
          .rows = {reals.data(), ints.data(), keep_side},
          .slot_of = slot_of,
          .outsets = outsets,
          .slots = slots,
          .counts = counts,
          .flags = flags,
          .asks = asks,
          .picked = picked,
          .words = words,
          .entrants = entrants,
          .arrivals_mm = arrivals_mm.data()};
}

crowd::Walkers CrowdState::walkers() {
  return {bodies, minds, steps, row_of, outsets, {trail_places.data(), trail_velocities.data()}, ticks_moved};
}

}  // namespace boulevard
