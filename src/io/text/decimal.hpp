#pragma once

#include <cstdint>
#include <string>

namespace boulevard {

void append_integer(std::string& out, int64_t value);

/// Appends a finite number rounded to at most `decimals` places (0 to 9), without trailing zeros or "-0".
void append_decimal(std::string& out, double value, int decimals);

}  // namespace boulevard
