#include "io/osm/read_osm.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "io/osm/files/formats.hpp"
#include "io/osm/plan/stages.hpp"

namespace boulevard {
namespace {

void check_bounding_box(const BoundingBox& box) {
  if (!osm::is_valid(box))
    throw InputError(fmt::format("--bbox {},{},{},{} is not WEST,SOUTH,EAST,NORTH in degrees", box.west,
                                 box.south, box.east, box.north));
}

template <class Read>
StreetPlan read_map(std::string_view name, const OsmOptions& options, const Read& read) {
  constexpr int kMostPasses = 3;
  try {
    if (options.bbox) check_bounding_box(*options.bbox);
    osm::OsmData data(options.bbox);
    read(data);
    for (int pass = 1; pass < kMostPasses && data.needs_another_pass(); ++pass) read(data);
    return osm::build_plan(data, options);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace

StreetPlan read_osm(const std::filesystem::path& path, const OsmOptions& options) {
  return read_map(path.string(), options,
                  [&](osm::OsmData& data) { osm::read_file(path, options.threads, data); });
}

StreetPlan read_osm_bytes(std::string_view bytes, const OsmOptions& options) {
  return read_map("the map", options,
                  [&](osm::OsmData& data) { osm::read_bytes(bytes, options.threads, data); });
}

}  // namespace boulevard
