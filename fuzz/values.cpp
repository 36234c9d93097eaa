#include "io/text/values.hpp"

#include "fuzz/harness.hpp"
#include "io/text/times.hpp"

namespace boulevard::fuzz {
namespace {

/// What is printed must read back as the same time.
void check_round_trip(std::string_view text, Tick (*parse)(std::string_view), std::string (*format)(Tick)) {
  accept_or_refuse([&] {
    const Tick ticks = parse(text);
    bool same = false;
    accept_or_refuse([&] { same = parse(format(ticks)) == ticks; });
    stop_at(same ? "" : "a time that does not read back");
  });
}

void fuzz_values(std::string_view text) {
  check_round_trip(text, parse_duration, format_duration);
  check_round_trip(text, parse_time_of_day, format_time_of_day);
  accept_or_refuse([&] { parse_count(text, 0, 1'000'000'000); });
  accept_or_refuse([&] { parse_number(text, -1e9, 1e9); });
  accept_or_refuse([&] { parse_lon_lat(text); });
}

}  // namespace
}  // namespace boulevard::fuzz

/// The bytes are a time, duration, number or place as typed in a flag or a cell.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  boulevard::fuzz::fuzz_values(boulevard::fuzz::as_text(bytes, size));
  return 0;
}
