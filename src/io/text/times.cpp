#include "io/text/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

constexpr double kMinuteS = 60;
constexpr double kHourS = 3600;
constexpr double kDayS = 86400;
constexpr std::string_view kNumberCharacters = "0123456789.,";

/// A number and the text up to the next one: "1h30m" is two of these.
struct TimePart {
  double number = 0;
  std::string_view unit;
};

/// Gives nothing unless the text starts with a number.
std::vector<TimePart> split_time(std::string_view text) {
  std::vector<TimePart> parts;
  while (!text.empty()) {
    const size_t unit_at = std::min(text.find_first_not_of(kNumberCharacters), text.size());
    const size_t next = std::min(text.find_first_of("0123456789", unit_at), text.size());
    const auto number = try_number(text.substr(0, unit_at));
    if (!number) return {};
    parts.push_back({*number, trim_spaces(text.substr(unit_at, next - unit_at))});
    text.remove_prefix(next);
  }
  return parts;
}

/// "3,600" is a fraction in some countries and a whole number in others.
bool has_comma_before_three_digits(std::string_view text) {
  const size_t comma = text.find(',');
  return comma != std::string_view::npos &&
         std::min(text.find_first_not_of("0123456789", comma + 1), text.size()) == comma + 4;
}

std::optional<double> seconds_in_unit(std::string_view unit) {
  const auto is_one_of = [unit](const Words& names) {
    return std::find(names.begin(), names.end(), unit) != names.end();
  };
  if (is_one_of({"s", "sec", "secs", "second", "seconds"})) return 1;
  if (is_one_of({"m", "min", "mins", "minute", "minutes"})) return kMinuteS;
  if (is_one_of({"h", "hr", "hrs", "hour", "hours"})) return kHourS;
  if (is_one_of({"d", "day", "days"})) return kDayS;
  return std::nullopt;
}

/// Sums "1h30m". A last number without a unit is in the next smaller one, or in seconds if it stands alone.
std::optional<double> seconds_by_units(const std::vector<TimePart>& parts) {
  double total_s = 0;
  double last_unit_s = parts.size() == 1 ? kMinuteS : 0;
  for (const TimePart& part : parts) {
    const bool implied =
        part.unit.empty() && &part == &parts.back() && (last_unit_s == kHourS || last_unit_s == kMinuteS);
    const auto unit_s = implied ? last_unit_s / 60 : seconds_in_unit(part.unit);
    if (!unit_s) return std::nullopt;
    total_s += part.number * *unit_s;
    last_unit_s = *unit_s;
  }
  return parts.empty() ? std::nullopt : std::optional(total_s);
}

/// Sums "8:30" and "8:30:05".
std::optional<double> seconds_by_colons(const std::vector<TimePart>& parts) {
  if (parts.size() < 2 || parts.size() > 3) return std::nullopt;
  double total_s = 0;
  double unit_s = kHourS;
  for (const TimePart& part : parts) {
    if (part.unit != (&part == &parts.back() ? "" : ":")) return std::nullopt;
    if (unit_s != kHourS && part.number >= 60) return std::nullopt;
    if (unit_s != 1 && part.number != std::floor(part.number)) return std::nullopt;
    total_s += part.number * unit_s;
    unit_s /= 60;
  }
  return total_s;
}

Tick checked_ticks(double seconds, std::string_view text) {
  if (seconds > kMostDays * kDayS) {
    throw InputError(fmt::format("{} is beyond the limit of {} days", in_quotes(text), kMostDays));
  }
  return ticks_of(seconds);
}

/// Removes "am" or "pm", and gives the start of that half of the day.
std::optional<double> take_half_day(std::string& clock) {
  for (const std::string_view suffix : {"am", "a.m.", "pm", "p.m."}) {
    if (!clock.ends_with(suffix)) continue;
    clock = std::string(trim_spaces(std::string_view(clock).substr(0, clock.size() - suffix.size())));
    std::replace(clock.begin(), clock.begin() + static_cast<ptrdiff_t>(std::min<size_t>(3, clock.size())),
                 '.', ':');
    if (clock.find(':') == std::string::npos) clock += ":00";
    return suffix[0] == 'p' ? 12 * kHourS : 0;
  }
  return std::nullopt;
}

/// "0830", "8.30", "28,800" and a spreadsheet's fraction of a day are not to be taken as they stand.
bool may_mean_clock_time(std::string_view number, double value) {
  const size_t point = number.find_first_of(".,");
  if (point == std::string_view::npos) return number.size() >= 3 && number[0] == '0' && value > 0;
  const size_t decimals = number.size() - point - 1;
  return value > 0 && ((decimals == 2 && value < 24) || (decimals > 2 && value < 2) || decimals == 3);
}

}  // namespace

Tick parse_duration(std::string_view text) {
  const std::string lower = ascii_lower(trim_spaces(text));
  const auto parts = split_time(lower);
  if (has_comma_before_three_digits(lower)) {
    throw InputError(in_quotes(text) +
                     " is ambiguous; leave out a thousands mark, and write a fraction with a point");
  }
  if (parts.size() == 2 && seconds_by_colons(parts)) {
    throw InputError(in_quotes(text) + " may be hours or minutes; write it like 1h30m or 1m30s");
  }
  const auto seconds =
      parts.size() == 3 && parts[0].unit == ":" ? seconds_by_colons(parts) : seconds_by_units(parts);
  if (!seconds) throw InputError(in_quotes(text) + " is not a duration, such as 600, 600s, 10m or 2h");
  return checked_ticks(*seconds, text);
}

Tick parse_time_of_day(std::string_view text) {
  std::string clock = ascii_lower(trim_spaces(text));
  if (clock.starts_with('\'')) clock.erase(0, 1);
  if (const auto number = try_number(clock); number && may_mean_clock_time(clock, *number)) {
    throw InputError(in_quotes(text) + " may be a clock time or seconds since midnight; write it like 08:30");
  }
  if (std::count(clock.begin(), clock.end(), '.') == 2 && clock.find_first_of(":m") == std::string::npos) {
    std::replace(clock.begin(), clock.end(), '.', ':');
  }
  const auto half_day_s = take_half_day(clock);
  const auto parts = split_time(clock);
  auto seconds = clock.find(':') != std::string::npos ? seconds_by_colons(parts) : seconds_by_units(parts);
  if (seconds && half_day_s) {
    if (*seconds >= 13 * kHourS) throw InputError(in_quotes(text) + " mixes the 12-hour and 24-hour clocks");
    *seconds += *half_day_s - (*seconds >= 12 * kHourS ? 12 * kHourS : 0);
  }
  if (!seconds) throw InputError(in_quotes(text) + " is not a time of day, such as 08:00 or 08:00:05");
  return checked_ticks(*seconds, text);
}

std::string format_time_of_day(Tick tick) {
  const Tick seconds = tick / kTicksPerSecond;
  const Tick tenths = tick % kTicksPerSecond;
  return fmt::format("{:02}:{:02}:{:02}{}", seconds / 3600, seconds / 60 % 60, seconds % 60,
                     tenths == 0 ? "" : fmt::format(".{}", tenths));
}

std::string format_duration(Tick ticks) {
  const Tick minutes = ticks / (60 * kTicksPerSecond);
  const Tick rest = ticks % (60 * kTicksPerSecond);
  std::string text;
  if (minutes >= 60) text += fmt::format("{}h", minutes / 60);
  if (minutes % 60 != 0) text += fmt::format("{}m", minutes % 60);
  if (rest != 0 || minutes == 0) text += fmt::format("{}s", seconds_of(rest));
  return text;
}

}  // namespace boulevard
