#pragma once

#include <array>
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
  constexpr bool goes() const {
    return any_of(passage.claim == Claim::kGranted, passage.answer == Answer::kGo) != 0;
  }
  constexpr bool waits_inside() const {
    return any_of(passage.claim == Claim::kInside, passage.answer == Answer::kGoInside) > any_of(goes());
  }
  constexpr float rear_m() const { return passage.front_m - vehicle.traits.length_m; }
  constexpr bool is_long() const { return vehicle.traits.length_m > kLargestVan.length_m; }

  BOULEVARD_PORTABLE float time_to_s(float along_m) const {
    return driving::time_to_cover_s(vehicle, passage, along_m - passage.front_m);
  }
};

/// A junction's claims on this beat, for range-for: all of them, or those before one.
struct Claims {
  const TrafficView& t;
  uint32_t first = kNoIndex;
  uint32_t stop = kNoIndex;
  Tick first_asked = 0;  ///< The earliest `since` of those that are asking; the present if there are none.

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
    return {t, first, static_cast<uint32_t>(&claimant.passage - t.passages.data()), first_asked};
  }
};

/// Those granted, those waiting inside, those asking and those coming, each by seniority. A granted vehicle
/// waits only for those before it, at every junction, so granted vehicles can never wait in a ring.
BOULEVARD_PORTABLE uint64_t seniority(const TrafficView& t, uint32_t index) {
  const Passage& passage = t.passages[index];
  const uint32_t standing = static_cast<uint32_t>(Claim::kGranted) - static_cast<uint32_t>(passage.claim);
  return keyed(standing << 30U | passage.since, t.vehicles[t.slot_of(index)].agent.index);
}

/// Puts a claim in its place in a sorted list. Two claims of one vehicle are in the order of its passages.
BOULEVARD_PORTABLE void insert_claim(const TrafficView& t, uint32_t& first, uint32_t index) {
  const uint64_t own = seniority(t, index);
  uint32_t* link = &first;
  while (*link != kNoIndex && (seniority(t, *link) < own || (seniority(t, *link) == own && *link < index)))
    link = &t.passages[*link].next;
  t.passages[index].next = *link;
  *link = index;
}

/// Lists the claims by `seniority`. Those at hand are placed by counting, which needs no branch.
BOULEVARD_PORTABLE Claims sorted_claims(const TrafficView& t, const JunctionState& state) {
  const uint32_t count = maths::min(state.claim_count, kClaimsAtHand);
  std::array<uint64_t, kClaimsAtHand> keys = {};
  std::array<uint32_t, kClaimsAtHand + 1> sorted = {};
  Claims claims = {t, kNoIndex, kNoIndex, state.claim_count > count ? 0 : t.now};
  for (uint32_t k = 0; k < count; ++k) {
    const Passage& passage = t.passages[state.claims[k]];
    keys[k] = ~seniority(t, state.claims[k]);
    claims.first_asked =
        maths::min(claims.first_asked, passage.since | (any_of(passage.claim == Claim::kAsking) - 1U));
  }
  uint32_t places_taken = 0;
  for (uint32_t k = 0; k < count; ++k) {
    uint32_t place = 0;
    for (uint32_t j = 0; j < count; j += 4) {
      place += any_of(keys[j] > keys[k]) + any_of(keys[j + 1] > keys[k]) + any_of(keys[j + 2] > keys[k]) +
               any_of(keys[j + 3] > keys[k]);
    }
    sorted[place] = state.claims[k];
    places_taken |= 1U << place;
  }
  if (places_taken + 1 == 1U << count) {
    sorted[count] = kNoIndex;
    for (uint32_t k = 0; k < count; ++k) t.passages[sorted[k]].next = sorted[k + 1];
    claims.first = sorted[0];
  } else {  // Some vehicle has two claims here.
    for (uint32_t k = 0; k < count; ++k) insert_claim(t, claims.first, state.claims[k]);
  }
  for (uint32_t index = state.more_claims; index != kNoIndex;) {
    const uint32_t next = t.passages[index].next;
    insert_claim(t, claims.first, index);
    index = next;
  }
  return claims;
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
