#include "io/text/decimal.hpp"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

namespace boulevard {

void append_integer(std::string& out, int64_t value) {
  std::array<char, 24> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  out.append(digits.data(), static_cast<size_t>(end - digits.data()));
}

// Trajectories run to millions of rows, and whole-number arithmetic is several times as fast as printf's.
void append_decimal(std::string& out, double value, int decimals) {
  static constexpr std::array<double, 10> kScales = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  const double scaled = std::abs(value) * kScales.at(static_cast<size_t>(decimals)) + 0.5;
  if (!(scaled < 1e18)) {
    out += fmt::format("{}", value);
    return;
  }
  auto units = static_cast<uint64_t>(scaled);
  const bool negative = value < 0 && units != 0;
  for (; decimals > 0 && units % 10 == 0; --decimals) units /= 10;
  std::array<char, 24> digits{};
  size_t first = digits.size();
  for (int place = -decimals; place <= 0 || units != 0; ++place, units /= 10) {
    if (place == 0 && decimals > 0) digits[--first] = '.';
    digits[--first] = static_cast<char>('0' + units % 10);
  }
  if (negative) digits[--first] = '-';
  out.append(&digits[first], digits.size() - first);
}

}  // namespace boulevard
