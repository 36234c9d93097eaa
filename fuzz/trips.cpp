#include "fuzz/harness.hpp"
#include "io/scenario/read_trips.hpp"

/// The bytes are a trips file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  boulevard::fuzz::accept_or_refuse([&] {
    boulevard::parse_trips(std::string(boulevard::fuzz::as_text(bytes, size)), "trips.csv",
                           [](const auto&) {});
  });
  return 0;
}
