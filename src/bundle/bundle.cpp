#include "bundle/bundle.hpp"

#include "base/random.hpp"
#include "bundle/fields.hpp"

namespace boulevard {
namespace {

/// Its number rises with any change to fields.hpp.
constexpr std::string_view kBundleHeading = "Boulevard bundle 1\n";

/// The engine trusts a plan's indices, so altered bytes must not reach it.
uint64_t checksum_of(std::string_view bytes) {
  uint64_t sum = bytes.size();
  for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    bytes.copy(reinterpret_cast<char*>(&word), sizeof word, at);
    sum = mix(sum, word);
  }
  return sum;
}

}  // namespace

std::string to_bytes(const Bundle& bundle) {
  // An archive takes its fields by reference, whichever way they go.
  Bundle copy = bundle;
  StreetPlan plan = *bundle.plan;
  bundle::Writer out{std::string(kBundleHeading)};
  out(copy.title, copy.from_osm, plan, copy.definition, copy.race, copy.scenario);
  uint64_t checksum = checksum_of(out.bytes);
  out(checksum);
  return std::move(out.bytes);
}

Bundle bundle_from(std::string_view bytes) {
  if (bytes.substr(0, kBundleHeading.size()) != kBundleHeading) {
    throw InputError("the scenario's data was not written by this version of Boulevard; publish it again");
  }
  uint64_t checksum = 0;
  const std::string_view checked = bytes.substr(0, bytes.size() - sizeof checksum);
  bundle::Reader(bytes.substr(checked.size()))(checksum);
  if (checked.size() < kBundleHeading.size() || checksum != checksum_of(checked)) {
    throw InputError("the scenario's data is damaged or cut short; publish it again");
  }
  Bundle bundle;
  auto plan = std::make_shared<StreetPlan>();
  bundle::Reader(checked.substr(kBundleHeading.size()))(bundle.title, bundle.from_osm, *plan,
                                                        bundle.definition, bundle.race, bundle.scenario);
  bundle.plan = std::move(plan);
  return bundle;
}

}  // namespace boulevard
