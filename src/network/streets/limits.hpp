#pragma once

#include <cstdint>
#include <string_view>

#include "network/streets/draft.hpp"

/// The cost of a junction grows with the fourth power of its arms, so its size is bounded. The largest seen
/// in real maps has 21 arms and 348 turns.
namespace boulevard::streets {

inline constexpr uint32_t kMostArms = 28;  ///< The least important of any more are left out, with a warning.
inline constexpr uint32_t kMostLinkEnds = 1500;  ///< In one junction, those of its inner links included.
inline constexpr uint32_t kMostTurns = 2000;

/// Throws `InputError`, naming a node of the junction.
[[noreturn]] void refuse_junction(const Draft& draft, const Cluster& cluster, uint32_t limit,
                                  std::string_view of_what);

}  // namespace boulevard::streets
