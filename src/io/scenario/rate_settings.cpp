#include "io/scenario/rate_settings.hpp"

#include <fmt/core.h>

#include "io/text/json_writer.hpp"
#include "io/text/times.hpp"
#include "io/text/values.hpp"
#include "life/population/rates.hpp"

namespace boulevard {
namespace {

std::string format_rate(RateUnit unit, double value) {
  if (unit == RateUnit::kTimeOfDay) return json_string(format_time_of_day(ticks_of(value)));
  return unit == RateUnit::kDuration ? json_string(format_duration(ticks_of(value)))
                                     : fmt::format("{}", value);
}

double parse_rate(const RateSpec& spec, std::string_view text) {
  if (spec.unit == RateUnit::kShare) return parse_share(text);
  if (spec.unit == RateUnit::kNumber) return parse_number(text, spec.least, spec.most);
  // Nobody means seconds by a stay of 8, or a spread of 45.
  if (const auto number = try_number(text); number && *number != 0) {
    throw InputError(in_quotes(text) + (spec.unit == RateUnit::kDuration
                                            ? " needs a unit, as in 45m or 8h30m"
                                            : " is not a time of day, such as 08:30"));
  }
  const double value =
      seconds_of(spec.unit == RateUnit::kDuration ? parse_duration(text) : parse_time_of_day(text));
  if (value >= spec.least && value <= spec.most) return value;
  throw InputError(fmt::format("{} is not between {} and {}", in_quotes(text),
                               format_rate(spec.unit, spec.least), format_rate(spec.unit, spec.most)));
}

}  // namespace

Words rate_keys() {
  static const std::vector<std::string> keys = [] {
    std::vector<std::string> all;
    for (const RateSpec& spec : rate_specs()) all.push_back(fmt::format("population.{}", spec.name));
    return all;
  }();
  return {keys.begin(), keys.end()};
}

void apply_rate(std::vector<RateChoice>& choices, std::string_view key, std::string_view text) {
  const RateSpec spec = rate_specs()[static_cast<uint32_t>(parse_choice(key, rate_keys()))];
  choices.push_back({std::string(spec.name), parse_rate(spec, text)});
}

std::string toml_rates(const std::vector<RateChoice>& choices) {
  const Rates rates = rates_of(choices);
  std::string text = "\n[population]\n";
  for (const RateSpec& spec : rate_specs())
    text += fmt::format("{} = {}\n", spec.name, format_rate(spec.unit, rates.*spec.value));
  return text;
}

}  // namespace boulevard
