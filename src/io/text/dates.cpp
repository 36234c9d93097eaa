#include "io/text/dates.hpp"

#include <fmt/core.h>

#include <array>
#include <chrono>

#include "base/error.hpp"
#include "io/text/words.hpp"

namespace boulevard {

Date parse_date(std::string_view text) {
  std::string digits(trim_spaces(text));
  if (digits.size() >= 8 && digits.size() <= 10 && (digits[4] == '-' || digits[4] == '/')) {
    const size_t second = digits.find(digits[4], 5);
    if (second == 6 || second == 7) {
      digits = fmt::format("{}{:0>2}{:0>2}", digits.substr(0, 4), digits.substr(5, second - 5),
                           digits.substr(second + 1));
    }
  }
  if (digits.size() != 8 || digits.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError(in_quotes(text) + " is not a date with the year first, such as 2024-03-31");
  }
  const int number = std::stoi(digits);
  const std::chrono::year_month_day date =
      std::chrono::year(number / 10'000) / (number / 100 % 100) / (number % 100);
  if (!date.ok())
    throw InputError(in_quotes(text) + " is no day of the calendar; the order is year, month, day");
  return static_cast<Date>(std::chrono::sys_days(date).time_since_epoch().count());
}

std::string format_date(Date date) {
  const std::chrono::year_month_day day{std::chrono::sys_days(std::chrono::days(date))};
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()), static_cast<unsigned>(day.month()),
                     static_cast<unsigned>(day.day()));
}

std::string format_day_and_date(Date date) {
  constexpr std::array kNames = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                 "Friday", "Saturday", "Sunday"};
  return fmt::format("{} {}", kNames.at(static_cast<size_t>(weekday_of(date))), format_date(date));
}

}  // namespace boulevard
