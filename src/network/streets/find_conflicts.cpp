#include "network/streets/find_conflicts.hpp"

namespace boulevard::streets {
namespace {

/// Vehicles that merge follow each other by their distances from the lane that they share. That fails where
/// one turn takes a longer way round from where the two first touch, so such turns count as crossing.
bool run_together(float a_m, float b_m) { return maths::max(a_m, b_m) < 20 || std::fabs(a_m - b_m) < 5; }

/// As turn `a` sees it. The extent is a lorry's, which covers every shorter vehicle.
std::optional<Conflict> conflict_between(const Sweeps& sweeps, Span<const Turn> turns, uint32_t a,
                                         uint32_t b) {
  const auto on_a = sweeps.lorries_touch(a, b);
  const auto on_b = on_a ? sweeps.lorries_touch(b, a) : std::nullopt;
  if (!on_a || !on_b) return std::nullopt;
  const auto within = [&](uint32_t turn, double along_m) {
    return maths::clamp(static_cast<float>(along_m), 0.0F, turns[turn].path.length_m);
  };
  Conflict conflict = {
      {}, within(a, on_a->from_m), within(a, on_a->to_m), within(b, on_b->from_m), within(b, on_b->to_m)};
  if (turns[a].from == turns[b].from) {
    conflict.kind = ConflictKind::kPart;
  } else if (turns[a].to == turns[b].to) {
    if (run_together(turns[a].path.length_m - conflict.enter_m,
                     turns[b].path.length_m - conflict.other_enter_m))
      conflict.kind = ConflictKind::kMerge;
  } else {
    const auto van_a = sweeps.vans_touch(a, b);
    const auto van_b = van_a ? sweeps.vans_touch(b, a) : std::nullopt;
    conflict.long_only = !van_a;
    if (van_a && van_b) {
      const auto trim = [](double metres) {
        return static_cast<uint8_t>(maths::clamp(metres * 10, 0.0, 255.0));
      };
      conflict.trims_dm = {trim(van_a->from_m - conflict.enter_m), trim(conflict.leave_m - van_a->to_m),
                           trim(van_b->from_m - conflict.other_enter_m),
                           trim(conflict.other_leave_m - van_b->to_m)};
    }
  }
  return conflict;
}

Conflict from_other_side(const Conflict& conflict, TurnId turn) {
  const auto& trims = conflict.trims_dm;
  return {turn,
          conflict.other_enter_m,
          conflict.other_leave_m,
          conflict.enter_m,
          conflict.leave_m,
          conflict.kind,
          conflict.long_only,
          false,
          {trims[2], trims[3], trims[0], trims[1]}};
}

}  // namespace

void find_conflicts(const Sweeps& sweeps, Span<Turn> turns, uint32_t first, Table<Conflict>& conflicts) {
  // For each turn so far, the first of its conflicts with a later turn that has yet to be mirrored.
  std::vector<uint32_t> unmirrored(turns.size());
  for (uint32_t a = 0; a < turns.size(); ++a) {
    turns[a].conflicts.first = conflicts.count();
    for (uint32_t b = 0; b < a; ++b) {
      const Range listed = turns[b].conflicts;
      if (unmirrored[b] == listed.first + listed.count || conflicts[unmirrored[b]].other.index != first + a)
        continue;
      conflicts.push_back(from_other_side(conflicts[unmirrored[b]++], TurnId(first + b)));
    }
    unmirrored[a] = conflicts.count();
    for (uint32_t b = a + 1; b < turns.size(); ++b) {
      if (const auto conflict = conflict_between(sweeps, turns, a, b))
        conflicts.emplace_back(*conflict).other = TurnId(first + b);
    }
    turns[a].conflicts.count = conflicts.count() - turns[a].conflicts.first;
  }
}

}  // namespace boulevard::streets
