#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "plan/street_plan.hpp"

namespace boulevard {

/// In degrees. A box whose west edge is greater than its east edge spans the antimeridian.
struct BoundingBox {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;
};

struct OsmOptions {
  std::optional<BoundingBox> bbox;   ///< Keeps only what lies inside.
  std::optional<Side> driving_side;  ///< Inferred from the map's place and tags when absent.
  uint32_t threads = 1;              ///< 0 asks for every core. The plan does not depend on it.
};

/// Reads an OpenStreetMap file: PBF, or XML that may be compressed with gzip or bzip2. The content decides
/// which, not the name. Throws `InputError` for a file that is missing, damaged, over a limit or without
/// streets.
StreetPlan read_osm(const std::filesystem::path& path, const OsmOptions& options = {});

/// The same for the bytes of such a file.
StreetPlan read_osm_bytes(std::string_view bytes, const OsmOptions& options = {});

}  // namespace boulevard
