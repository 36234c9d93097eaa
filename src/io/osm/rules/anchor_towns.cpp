#include "io/osm/rules/anchor_towns.hpp"

#include <vector>

namespace boulevard::osm {

Span<const std::string_view> anchor_towns() {
  static const std::vector<std::string_view> lines = {
#include "io/osm/rules/anchor_towns.inc"
  };
  return lines;
}

}  // namespace boulevard::osm
