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

crowd::Body CrowdState::body_now(uint32_t slot) const {
  crowd::Body body = bodies[slot];
  if (!body.in_row) {
    if (body.cruise_beats == 0) return body;
    body.at = body.at + body.velocity * (static_cast<float>(ticks_moved) * kTickS);
    body.travelled_mm += body.stride_mm * ticks_moved / kTicksPerBeat;
    return body;
  }
  if (ticks_moved >= kTicksPerBeat) return body;
  const crowd::Outset& outset = outsets[row_of[slot]];
  body.travelled_mm =
      outset.travelled_mm + (body.travelled_mm - outset.travelled_mm) * ticks_moved / kTicksPerBeat;
  body.at = outset.at;
  if (ticks_moved == 0) return body;
  const uint32_t at = crowd::trail_at(row_of[slot]) + (ticks_moved - 1) * crowd::kTrailTickWords;
  body.at = {trail_places[at], trail_places[at + crowd::kBlockRows]};
  body.velocity = {trail_velocities[at], trail_velocities[at + crowd::kBlockRows]};
  return body;
}

}  // namespace boulevard
