#include "fuzz/harness.hpp"
#include "io/osm/read_osm.hpp"
#include "osm/plan_faults.hpp"

/// The bytes are an OSM XML file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  boulevard::fuzz::accept_or_refuse([&] {
    boulevard::OsmOptions options;
    // This cuts through most of the maps in tests/maps.
    if (size % 4 == 0) options.bbox = {10.501, 47.249, 10.506, 47.251};
    boulevard::fuzz::stop_at(
        boulevard::osm::fault_of_plan(read_osm_bytes(boulevard::fuzz::as_text(bytes, size), options)));
  });
  return 0;
}
