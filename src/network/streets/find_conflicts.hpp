#pragma once

#include "network/junctions.hpp"
#include "network/streets/sweeps.hpp"

namespace boulevard::streets {

/// Appends the conflicts between the turns of one junction, the first of which has the number `first`, and
/// sets their `Turn::conflicts`.
void find_conflicts(const Sweeps& sweeps, Span<Turn> turns, uint32_t first, Table<Conflict>& conflicts);

}  // namespace boulevard::streets
