#pragma once

#include "bundle/archive.hpp"
#include "plan/land.hpp"

namespace boulevard::bundle {

template <class Archive>
void transfer(Archive& archive, Amenity& whole) {
  auto& [at, business, name] = whole;
  archive(at, business, name);
}

template <class Archive>
void transfer(Archive& archive, LandZone& whole) {
  auto& [shape, business, single, name] = whole;
  archive(shape, business, single, name);
}

template <class Archive>
void transfer(Archive& archive, CarPark& whole) {
  auto& [at, shape, capacity, levels, kind, open_to_all, name] = whole;
  archive(at, shape, capacity, levels, kind, open_to_all, name);
}

template <class Archive>
void transfer(Archive& archive, MappedEntrance& whole) {
  auto& [at, main] = whole;
  archive(at, main);
}

template <class Archive>
void transfer(Archive& archive, KerbRule& whole) {
  auto& [way, sides] = whole;
  archive(way, sides[0], sides[1]);
}

template <class Archive>
void transfer(Archive& archive, BuildingName& whole) {
  auto& [building, name] = whole;
  archive(building, name);
}

template <class Archive>
void transfer(Archive& archive, Land& whole) {
  auto& [amenities, zones, car_parks, entrances, kerb_rules, names, kerb_bays] = whole;
  archive(amenities, zones, car_parks, entrances, kerb_rules, names, kerb_bays);
}

}  // namespace boulevard::bundle
