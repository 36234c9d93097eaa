#pragma once

#include <string>
#include <string_view>

#include "base/units.hpp"

namespace boulevard {

/// No time or duration is longer, which keeps any sum of a few of them within a `Tick`.
inline constexpr int kMostDays = 366;

/// Takes "600", "600s", "10m", "2h", "1.5 hours", "1h30m", "2d" and "1:30:00". Throws `InputError` on the
/// rest.
Tick parse_duration(std::string_view text);

/// Takes "8:00", "08:00:05.5", "25:10", "8:00 PM", "8pm", "8h30", "08.00.05" and seconds since midnight.
/// Throws `InputError` on the rest, and on numbers that may mean a clock time: "8.30", "0830", "0.354166".
Tick parse_time_of_day(std::string_view text);

/// "08:00:05", with tenths if there are any. Hours run past 24.
std::string format_time_of_day(Tick tick);
/// "1h30m", "45s", "0.5s": what `parse_duration` reads.
std::string format_duration(Tick ticks);

}  // namespace boulevard
