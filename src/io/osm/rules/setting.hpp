#pragma once

#include "io/osm/rules/country.hpp"

namespace boulevard::osm {

/// What a way's defaults depend on.
struct Setting {
  const Country& country;
  WayClass way_class = WayClass::kResidential;
  bool slip_road = false;
  bool urban = true;
  bool one_way = false;
};

}  // namespace boulevard::osm
