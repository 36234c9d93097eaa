#include "io/zones/zone_index.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/error.hpp"
#include "io/text/words.hpp"
#include "plan/edits/near_names.hpp"

namespace boulevard {
namespace {

std::string loose_zone_name(std::string_view name) {
  if (name.starts_with('\'')) name.remove_prefix(1);  // A spreadsheet's mark for a number kept as text.
  // Punctuation tells codes apart, such as 1.12 and 11.2.
  if (name.find_first_of("0123456789") == std::string_view::npos && !plain_name(name).empty())
    return plain_name(name);
  const size_t point = std::min(name.find_first_not_of("0123456789"), name.size());
  const std::string_view fraction = name.substr(point);
  const bool whole =
      fraction.empty() || ((fraction[0] == '.' || fraction[0] == ',') && fraction.size() <= 3 &&
                           fraction.find_first_not_of('0', 1) == std::string_view::npos);
  if (point == 0 || !whole) return ascii_lower(name);
  const size_t first = std::min(name.find_first_not_of('0'), point - 1);
  return std::string(name.substr(first, point - first));
}

/// Lower is likelier.
size_t rank_as_zone_name(const ZoneProperty& property) {
  constexpr std::array<std::string_view, 10> kUsual = {"zone", "zoneid", "zoneno", "taz",  "tazid",
                                                       "id",   "no",     "code",   "name", "zonename"};
  return static_cast<size_t>(std::find(kUsual.begin(), kUsual.end(), fold_name(property.name)) -
                             kUsual.begin());
}

bool tells_features_apart(const ZoneProperty& property) {
  const std::set<std::string_view> distinct(property.values.begin(), property.values.end());
  return !distinct.contains("") && distinct.size() == property.values.size();
}

}  // namespace

ZoneIndex::ZoneIndex(const ZoneFeatures& features, const ZoneProperty& names)
    : file_name_(features.file_name), property_(names.name), zone_of_(features.rings.size(), kNoIndex) {
  for (const std::string& name : names.values) {
    if (!name.empty()) by_name_.emplace(name, 0);
  }
  // In order of name, so that the order of the features changes no result.
  for (auto& [name, index] : by_name_) {
    index = static_cast<uint32_t>(zones_.size());
    zones_.push_back({name, {}, 0});
    const auto [loose, is_new] = by_loose_name_.try_emplace(loose_zone_name(name), index);
    if (!is_new) loose->second = kNoIndex;
  }
  for (size_t k = 0; k < features.rings.size(); ++k) {
    if (names.values[k].empty()) continue;
    zone_of_[k] = by_name_.at(names.values[k]);
    std::vector<std::vector<LonLat>>& rings = zones_[zone_of_[k]].rings;
    rings.insert(rings.end(), features.rings[k].begin(), features.rings[k].end());
  }
}

std::optional<uint32_t> ZoneIndex::find(std::string_view name) const {
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) return exact->second;
  const auto loose = by_loose_name_.find(loose_zone_name(name));
  if (loose == by_loose_name_.end() || loose->second == kNoIndex) return std::nullopt;
  return loose->second;
}

uint32_t ZoneIndex::require(std::string_view name) const {
  if (const auto zone = find(name)) return *zone;
  Words names;
  for (const DemandZone& zone : zones_) names.emplace_back(zone.name);
  const std::string_view nearest = nearest_word(name, names);
  throw InputError(fmt::format("{} is not the {} of any zone in {}; {}", in_quotes(name),
                               in_quotes(property_), file_name_,
                               nearest.empty() ? "the first is " + in_quotes(names.at(0))
                                               : "did you mean " + in_quotes(nearest) + "?"));
}

std::vector<const ZoneProperty*> naming_properties(const ZoneFeatures& features, std::string_view chosen) {
  constexpr size_t kMostTried = 8;
  const size_t unusual = rank_as_zone_name({});
  std::vector<const ZoneProperty*> found;
  Words all;
  for (const ZoneProperty& property : features.properties) {
    if (std::all_of(property.values.begin(), property.values.end(), [](const auto& v) { return v.empty(); }))
      continue;
    all.emplace_back(property.name);
    if (property.name == chosen) return {&property};
    const bool may_name = chosen.empty()
                              ? rank_as_zone_name(property) < unusual || tells_features_apart(property)
                              : ascii_lower(property.name) == ascii_lower(chosen);
    if (may_name && &property != residents_property(features)) found.push_back(&property);
  }
  if (found.empty() && chosen.empty())
    throw InputError(features.file_name + ": no property tells its zones apart; give each a \"zone\"");
  if (found.empty()) {
    throw InputError(fmt::format("{}: its features have no property {}, which zone_id names{}",
                                 features.file_name, in_quotes(chosen),
                                 printable(did_you_mean(chosen, all))));
  }
  std::stable_sort(found.begin(), found.end(), [](const ZoneProperty* a, const ZoneProperty* b) {
    return rank_as_zone_name(*a) < rank_as_zone_name(*b);
  });
  found.resize(std::min(found.size(), kMostTried));
  return found;
}

const ZoneProperty* residents_property(const ZoneFeatures& features) {
  for (const std::string_view name : {"population", "residents", "inhabitants", "pop"}) {
    for (const ZoneProperty& property : features.properties) {
      if (fold_name(property.name) == name) return &property;
    }
  }
  return nullptr;
}

}  // namespace boulevard
