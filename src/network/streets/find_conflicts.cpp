#include "network/streets/find_conflicts.hpp"

namespace boulevard::streets {
namespace {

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
    conflict.kind = ConflictKind::kMerge;
  } else {
    conflict.long_only = !sweeps.vans_touch(a, b);
  }
  return conflict;
}

Conflict from_other_side(const Conflict& conflict, TurnId turn) {
  return {turn,          conflict.other_enter_m, conflict.other_leave_m, conflict.enter_m, conflict.leave_m,
          conflict.kind, conflict.long_only};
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
