#pragma once

#include <optional>

#include "motion/traffic/view.hpp"

namespace boulevard {

/// A passage, with its vehicle, as its junction sees it.
struct Claimant {
  Passage& passage;
  const Vehicle& vehicle;
  const Turn& turn;
  uint32_t slot;

  constexpr bool holds() const { return passage.claim >= Claim::kInside; }
  constexpr bool asks() const { return passage.claim == Claim::kAsking || passage.claim == Claim::kInside; }
  /// It holds its whole turn, or has been offered it on this beat.
  constexpr bool goes() const { return passage.claim == Claim::kGranted || passage.answer == Answer::kGo; }
  constexpr bool waits_inside() const {
    return !goes() && (passage.claim == Claim::kInside || passage.answer == Answer::kGoInside);
  }
  constexpr float rear_m() const { return passage.front_m - vehicle.traits.length_m; }
  constexpr bool is_long() const { return vehicle.traits.length_m > kLargestVan.length_m; }

  BOULEVARD_PORTABLE float time_to_s(float along_m) const {
    return driving::time_to_cover_s(vehicle, along_m - passage.front_m, passage.speed_m_s);
  }
};

/// A junction's claims on this beat, for range-for: all of them, or those before one.
struct Claims {
  const TrafficView& t;
  uint32_t first = kNoIndex;
  uint32_t stop = kNoIndex;

  struct Iterator {
    const TrafficView& t;
    uint32_t index;
    constexpr Claimant operator*() const {
      Passage& passage = t.passages[index];
      return {passage, t.vehicles[t.slot_of(index)], t.net.turns[passage.turn], t.slot_of(index)};
    }
    constexpr void operator++() { index = t.passages[index].next; }
    constexpr bool operator!=(const Iterator& other) const { return index != other.index; }
  };
  constexpr Iterator begin() const { return {t, first}; }
  constexpr Iterator end() const { return {t, stop}; }
  constexpr Claims before(const Claimant& claimant) const {
    return {t, first, static_cast<uint32_t>(&claimant.passage - t.passages.data())};
  }
};

/// Sorts the list: those granted, those waiting inside, those asking and those coming, each by seniority. A
/// granted vehicle waits only for those before it, at every junction, so granted vehicles can never wait in a
/// ring.
BOULEVARD_PORTABLE Claims sorted_claims(const TrafficView& t, const JunctionState& state) {
  const auto precedes = [&](uint32_t a, uint32_t b) {
    const Passage& p = t.passages[a];
    const Passage& q = t.passages[b];
    if (p.claim != q.claim) return p.claim > q.claim;
    if (p.since != q.since) return p.since < q.since;
    if (t.slot_of(a) == t.slot_of(b)) return a < b;
    return t.vehicles[t.slot_of(a)].agent < t.vehicles[t.slot_of(b)].agent;
  };
  uint32_t sorted = kNoIndex;
  uint32_t more = state.more_claims;
  for (uint32_t k = 0; k < state.claim_count; ++k) {
    const uint32_t index = k < kClaimsAtHand ? state.claims[k] : more;
    if (k >= kClaimsAtHand) more = t.passages[index].next;
    uint32_t* link = &sorted;
    while (*link != kNoIndex && precedes(*link, index)) link = &t.passages[*link].next;
    t.passages[index].next = *link;
    *link = index;
  }
  return {t, sorted};
}

/// Where the bodies of two claimants on different turns could touch, as `own` sees it; none if nowhere.
BOULEVARD_PORTABLE std::optional<Conflict> conflict_between(const TrafficView& t, const Claimant& own,
                                                            const Claimant& other) {
  if ((own.turn.conflict_bits >> other.passage.turn.index % 64 & 1U) == 0 || own.slot == other.slot)
    return std::nullopt;
  for (const Conflict& conflict : t.net.conflicts[own.turn.conflicts]) {
    if (conflict.other < other.passage.turn) continue;
    if (conflict.other != other.passage.turn) break;
    if (own.is_long() || other.is_long()) return conflict;
    if (conflict.long_only) break;
    return conflict.kind == ConflictKind::kCross ? conflict.between_short_bodies() : conflict;
  }
  return std::nullopt;
}

}  // namespace boulevard
