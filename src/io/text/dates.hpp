#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace boulevard {

/// Days since 1 January 1970.
using Date = int32_t;

/// Takes "2014-10-22", "2014/10/22" and "20141022". Throws `InputError` on the rest: with the year last, the
/// day and the month could be either way round.
Date parse_date(std::string_view text);

/// "2014-10-22"
std::string format_date(Date date);
/// "Wednesday 2014-10-22"
std::string format_day_and_date(Date date);

/// From 0 for Monday to 6 for Sunday.
constexpr int32_t weekday_of(Date date) { return (date % 7 + 10) % 7; }

}  // namespace boulevard
