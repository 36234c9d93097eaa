#include "io/zones/period.hpp"

#include <fmt/core.h>

#include "io/text/times.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard {

double parse_hour_or_time_s(std::string_view text) {
  const std::string_view time = trim_spaces(text);
  const bool digits = !time.empty() && time.find_first_not_of("0123456789") == std::string_view::npos;
  if (digits && time.size() <= 2) return static_cast<double>(parse_count(time, 0, 48)) * 3600;
  if (digits && time.size() == 4 && time[0] == '0')
    return seconds_of(parse_time_of_day(fmt::format("{}:{}", time.substr(0, 2), time.substr(2))));
  if (const auto number = try_number(time); number && *number > 0 && *number <= 2400) {
    if (!digits && *number == std::floor(*number) && *number <= 48) return *number * 3600;
    throw InputError(in_quotes(text) + " may be a clock time or seconds since midnight; write it like 08:30");
  }
  return seconds_of(parse_time_of_day(time));
}

Period period_between(double start_s, double end_s) {
  constexpr double kWholeDayS = 86'400;
  if (end_s < start_s && start_s < kWholeDayS) end_s += kWholeDayS;
  if (end_s > start_s) return {start_s, end_s};
  throw InputError(fmt::format("{} does not end after it starts", format_period({start_s, end_s})));
}

Period parse_period(std::string_view text) {
  if (text.find_first_of("0123456789") == std::string_view::npos)
    throw InputError(in_quotes(text) + " does not say its hours; write them like 07:00-09:00");
  for (const std::string_view between : {"-", "\u2013", "\u2014", " to ", ";", ".."}) {
    const size_t cut = text.find(between);
    if (cut == std::string_view::npos) continue;
    std::string start(trim_spaces(text.substr(0, cut)));
    std::string end(trim_spaces(text.substr(cut + between.size())));
    if (start.size() == 4 && end.size() == 4 &&
        (start + end).find_first_not_of("0123456789") == std::string::npos) {
      start.insert(2, ":");
      end.insert(2, ":");
    }
    double start_s = parse_hour_or_time_s(start);
    const double end_s = parse_hour_or_time_s(end);
    // In "4-6 pm", both are after noon.
    constexpr double kNoonS = 12 * 3600;
    const bool shares_pm =
        ascii_lower(end).find('p') != std::string::npos && ascii_lower(start).find('m') == std::string::npos;
    if (shares_pm && start_s + kNoonS < end_s) start_s += kNoonS;
    return period_between(start_s, end_s);
  }
  const double start_s = parse_hour_or_time_s(text);
  return {start_s, start_s + 3600};
}

std::string format_period(Period period) {
  return format_time_of_day(ticks_of(period.start_s)) + "-" + format_time_of_day(ticks_of(period.end_s));
}

}  // namespace boulevard
