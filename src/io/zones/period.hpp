#pragma once

#include <string>
#include <string_view>

namespace boulevard {

/// Seconds since the first midnight.
struct Period {
  double start_s = 0;
  double end_s = 0;
};

/// A time of day, or a whole hour such as "7". Throws `InputError` on the rest.
double parse_hour_or_time_s(std::string_view text);

/// An end that is before the start is on the next day. Throws `InputError` if they are equal.
Period period_between(double start_s, double end_s);

/// Takes "07:00-09:00", "7-9", "0700-0900" and "7am to 9am", and one time alone for the hour from then.
Period parse_period(std::string_view text);
std::string format_period(Period period);

}  // namespace boulevard
