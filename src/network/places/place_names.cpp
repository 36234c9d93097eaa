#include "network/places/place_names.hpp"

#include <array>

namespace boulevard {

std::string_view name_of(Business business) {
  constexpr std::array kNames = {"unknown", "house",  "flats", "office",  "industry", "hospital",
                                 "hotel",   "shop",   "store", "service", "nursery",  "school",
                                 "college", "eatery", "venue", "parking", "idle"};
  static_assert(kNames.size() == static_cast<size_t>(Business::kIdle) + 1);
  return kNames[static_cast<size_t>(business)];
}

std::string_view name_of(PlaceKind kind) {
  return std::array{"building", "amenity", "grounds", "park", "street"}[static_cast<size_t>(kind)];
}

std::string_view name_of(DoorKind kind) {
  return std::array{"mapped", "guessed", "shared"}[static_cast<size_t>(kind)];
}

std::string_view name_of(LotKind kind) {
  return std::array{"kerb", "car_park", "garage", "private"}[static_cast<size_t>(kind)];
}

}  // namespace boulevard
