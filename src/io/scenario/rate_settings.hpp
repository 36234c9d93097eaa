#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/text/words.hpp"
#include "life/demand.hpp"

/// The table [population] of a scenario.
namespace boulevard {

/// Such as "population.household_size".
Words rate_keys();

/// `key` is one of `rate_keys`. Throws an `InputError` that quotes the value.
void apply_rate(std::vector<RateChoice>& choices, std::string_view key, std::string_view text);

/// The whole table, with the usual values too.
std::string toml_rates(const std::vector<RateChoice>& choices);

}  // namespace boulevard
