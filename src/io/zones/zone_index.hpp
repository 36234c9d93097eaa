#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/zones/read_zones.hpp"

namespace boulevard {

/// The zones of a file, as one of its properties names them. Features that share a name are one zone.
class ZoneIndex {
 public:
  ZoneIndex(const ZoneFeatures& features, const ZoneProperty& names);

  /// A name that matches no zone exactly may differ in case, accents and spacing, or as a spreadsheet
  /// rewrites a number: "007" as 7 or 7.0.
  std::optional<uint32_t> find(std::string_view name) const;
  /// Throws an `InputError` that suggests a near name.
  uint32_t require(std::string_view name) const;

  const std::vector<DemandZone>& zones() const { return zones_; }
  const std::string& property() const { return property_; }
  /// `kNoIndex` for a feature without a name.
  uint32_t zone_of(size_t feature) const { return zone_of_[feature]; }

 private:
  std::string file_name_;
  std::string property_;
  std::vector<DemandZone> zones_;
  std::vector<uint32_t> zone_of_;
  std::map<std::string, uint32_t, std::less<>> by_name_;
  std::map<std::string, uint32_t> by_loose_name_;  ///< `kNoIndex` where two zones share it.
};

/// The properties that may name the zones, the likeliest first; or the one that `chosen` names, if it is not
/// empty. Throws `InputError` if there is none.
std::vector<const ZoneProperty*> naming_properties(const ZoneFeatures& features, std::string_view chosen);

/// The property that counts each zone's residents, if any does.
const ZoneProperty* residents_property(const ZoneFeatures& features);

}  // namespace boulevard
