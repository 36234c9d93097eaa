#include "io/report/amounts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text/decimal.hpp"

namespace boulevard {

std::string rounded(double value) {
  const double size = std::fabs(value);
  std::string text;
  constexpr std::array kLeastSizes = {100.0, 1.0, 0.02, 0.002};  // For 0, 1, 2 and 3 decimals.
  append_decimal(text, size,
                 static_cast<int>(std::count_if(kLeastSizes.begin(), kLeastSizes.end(),
                                                [&](double least) { return size < least; })));
  for (size_t at = text.size(); size >= 100 && at > 3; at -= 3) text.insert(at - 3, 1, ',');
  return value < 0 && text != "0" ? "−" + text : text;
}

std::string amount(double value, Unit unit) {
  const auto whole_s = std::lround(std::fabs(value));
  if (unit == Unit::kSeconds && whole_s >= 100)
    return fmt::format("{}{} min {} s", value < 0 ? "−" : "", whole_s / 60, whole_s % 60);
  if (unit == Unit::kMetres && std::fabs(value) >= 10'000) return rounded(value / 1000) + " km";
  if (unit == Unit::kKilograms && std::fabs(value) >= 100'000) return rounded(value / 1000) + " t";
  constexpr std::array kSymbols = {"", " s", " h", " m", " km/h", " kg"};
  return rounded(value) + kSymbols.at(static_cast<size_t>(unit));
}

std::string signed_amount(double value, Unit unit) {
  return (value > 0 && rounded(value) != "0" ? "+" : "") + amount(value, unit);
}

std::string interval_of(const Difference& found, Unit unit) {
  if (!std::isfinite(found.margin)) return "unknown";
  return signed_amount(found.low(), unit) + " to " + signed_amount(found.high(), unit);
}

std::string_view verdict_of(const Difference& found) {
  if (!found.is_clear()) return "no clear difference";
  return found.difference > 0 ? "higher" : "lower";
}

std::string percent(double share) {
  if (share > 0 && share < 0.0005) return "under 0.1%";
  return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.0995 ? 1 : 0);
}

std::string clock_time(double time_s) {
  const auto minutes = static_cast<int64_t>(time_s / 60);
  const int64_t day = minutes / 1440;
  return fmt::format("{:02}:{:02}{}", minutes / 60 % 24, minutes % 60,
                     day > 0 ? fmt::format(" on day {}", day + 1) : "");
}

std::string listed(const std::vector<std::string>& items) {
  std::string text;
  for (size_t k = 0; k < items.size(); ++k) {
    if (k > 0) text += k + 1 == items.size() ? " and " : ", ";
    text += items[k];
  }
  return text;
}

}  // namespace boulevard
