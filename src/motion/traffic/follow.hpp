#pragma once

#include "motion/simd/scalar.hpp"
#include "motion/traffic/view.hpp"

namespace boulevard {

namespace scalar {
#include "motion/traffic/follow.inl"
}  // namespace scalar

/// Moves the first `count` slots by one tick, from `speed_m_s` and `moved_m` into their `next_` twins.
void follow_leaders(const PhaseDriver& driver, const FollowingView& following, Count count);
void count_distances(const PhaseDriver& driver, const FollowingView& following, Count count);

}  // namespace boulevard
