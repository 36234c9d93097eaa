#pragma once

#include "base/driver.hpp"
#include "motion/crowd/view.hpp"

/// Gives a row to each walker who is not cruising.
namespace boulevard::crowd {

/// Rows are grouped by these, so that the lanes of a vector, and the turns of a loop, have the same to do.
/// Within one they follow the slots, so that minds are read from one end of memory to the other.
enum class Company : uint8_t {
  kCrowd,
  kFew,  ///< Or companions, or someone who is stuck: all that the kernels for pairs leave out.
  kPairOnErrand,
  kPair,
  kAloneOnCrossing,
  kAloneBeforeCrossing,
  kAlone,
  kMate,  ///< The second of a pair, who is seated with the first.
};

/// By walker who had a notice.
BOULEVARD_PORTABLE void wake_at_open_gate(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 16;
  const auto crossing_of = [&](uint32_t n) -> const CrossingState& {
    const uint32_t slot = view.slots[maths::min(n, view.slots.size() - 1)];
    return view.meeting.crossings[view.notices[slot * view.rests[slot]].crossing.index * view.rests[slot]];
  };
  prefetch(crossing_of(k + kAhead));
  const uint32_t slot = view.slots[k];
  view.attends[slot] |= view.rests[slot] & (crossing_of(k).gate == Gate::kOpen ? 1 : 0);
}

/// 0 if a body needs none of the rules for crowds. One that looked less far than others may be anybody's
/// neighbour without knowing it.
constexpr uint32_t ties_of(const Body& body) {
  return (body.neighbours >> 1U) | body.reach_dm | (body.in_group ? 1U : 0U) | (body.stuck ? 1U : 0U);
}

/// By walker who is to have a row. It is arithmetic, as a branch would be guessed wrong half the time.
BOULEVARD_PORTABLE void key_by_company(const View& view, uint32_t k) {
  constexpr uint32_t kAhead = 16;
  const auto nearest_to = [&](uint32_t slot) {
    const uint32_t if_any = 0U - static_cast<uint32_t>(view.bodies[slot].neighbours != 0);
    return slot ^ ((slot ^ view.neighbour(slot, 0)) & if_any);
  };
  if (k + 2 * kAhead < view.picked.size()) {
    prefetch(view.bodies[view.picked[k + 2 * kAhead]]);
    prefetch(view.bodies[nearest_to(view.picked[k + kAhead])]);
  }
  const uint32_t slot = view.picked[k];
  const uint32_t mate = nearest_to(slot);
  const Body& body = view.bodies[slot];
  const Body& other = view.bodies[mate];
  const auto errand = static_cast<uint32_t>(body.errand);
  const auto number = [](bool yes) { return static_cast<uint32_t>(yes); };
  const uint32_t alone = static_cast<uint32_t>(Company::kAlone) - errand;
  const uint32_t pair =
      static_cast<uint32_t>(Company::kPair) - number((errand | static_cast<uint32_t>(other.errand)) != 0);
  const uint32_t simple = number(mate == slot) * alone + number(mate > slot) * pair +
                          number(mate < slot) * static_cast<uint32_t>(Company::kMate);
  const uint32_t tied = number((ties_of(body) | ties_of(other)) != 0);
  view.words[k] = keyed(tied * number(body.neighbours <= 2) + (1 - tied) * simple, slot);
}

/// How many of the sorted words are of each kind, and the rows that they get: whole blocks for each kind.
struct Seating {
  uint32_t in_crowds = 0;
  uint32_t pairs = 0;
  uint32_t alone = 0;
  uint32_t first_pair_row = 0;

  static constexpr uint32_t filled(uint32_t rows, uint32_t block = kBlockRows) {
    return (rows + block - 1) / block * block;
  }
  constexpr Range crowd_rows() const { return {0, first_pair_row}; }
  constexpr Range pair_rows() const { return {first_pair_row, 2 * filled(pairs)}; }
  constexpr Range lone_rows() const { return {first_pair_row + 2 * filled(pairs), filled(alone)}; }
  constexpr uint32_t rows() const { return lone_rows().first + lone_rows().count; }
};

struct Companies {
  List<uint64_t> words;
  uint32_t crowd_block = kBlockRows;  ///< The crowds' rows are a multiple of this.
};

/// The fields of a `Seating`, and then its rows.
using Seats = std::array<Count, 5>;

BOULEVARD_PORTABLE std::array<uint32_t, 5> count_seats(const Companies& sorted) {
  const auto first_of = [&](Company company) {
    return boulevard::first_from(sorted.words, static_cast<uint32_t>(company));
  };
  const uint32_t first_pair = first_of(Company::kPairOnErrand);
  const uint32_t first_alone = first_of(Company::kAloneOnCrossing);
  const Seating seating = {first_pair, first_alone - first_pair, first_of(Company::kMate) - first_alone,
                           Seating::filled(first_pair, sorted.crowd_block)};
  return {seating.in_crowds, seating.pairs, seating.alone, seating.first_pair_row, seating.rows()};
}

struct SeatingView {
  View crowd;
  Seats seats;

  constexpr Seating seating() const {
    return {seats[0].value(), seats[1].value(), seats[2].value(), seats[3].value()};
  }
  constexpr Count pairs() const { return seats[1]; }
  constexpr Count alone() const { return seats[2]; }
  constexpr Count crowd_rows() const { return seats[3]; }
  constexpr Count rows() const { return seats[4]; }
};

/// By row.
BOULEVARD_PORTABLE void assign_row(const SeatingView& all, uint32_t n) {
  const View& view = all.crowd;
  const Seating seating = all.seating();
  uint32_t slot = kNoIndex;
  if (n >= seating.lone_rows().first) {
    const uint32_t k = n - seating.lone_rows().first;
    if (k < seating.alone) slot = index_of(view.words[seating.in_crowds + seating.pairs + k]);
  } else if (n >= seating.pair_rows().first) {
    const uint32_t row = n - seating.pair_rows().first;
    const uint32_t k = row / (2 * kBlockRows) * kBlockRows + row % kBlockRows;
    if (k < seating.pairs) slot = index_of(view.words[seating.in_crowds + k]);
    if (k < seating.pairs && mate_of(row) < row) slot = view.neighbour(slot, 0);
  } else if (n < seating.in_crowds) {
    slot = index_of(view.words[n]);
  }
  view.slot_of[n] = slot;
  if (slot != kNoIndex) view.row_of[slot] = n;
}

}  // namespace boulevard::crowd
