#pragma once

#include <cstdint>
#include <memory>

#include "base/driver.hpp"
#include "base/random.hpp"
#include "life/demand.hpp"

namespace boulevard {

struct Places;
struct Timetable;
struct Opportunities;

using PlaceId = Id<struct PlaceTag>;
using HouseholdId = Id<struct HouseholdTag>;
using PersonId = Id<struct PersonTag>;
using CarId = Id<struct CarTag>;

enum class Occupation : uint8_t { kInfant, kPupil, kStudent, kWorker, kAtHome, kRetired };

/// As files and the viewer spell it.
const char* name_of(Occupation occupation);

/// Where someone can be: at a place on the map, or beyond one of its gateways.
class Location {
 public:
  constexpr Location() = default;
  static constexpr Location of(PlaceId place) { return Location(place.index); }
  /// `gateway` indexes `Places::gateways`.
  static constexpr Location beyond(uint32_t gateway) { return Location(gateway | kOutsideBit); }

  constexpr explicit operator bool() const { return code_ != kNoIndex; }
  constexpr bool outside() const { return code_ != kNoIndex && (code_ & kOutsideBit) != 0; }
  /// None if it is outside.
  constexpr PlaceId place() const { return outside() ? PlaceId() : PlaceId(code_); }
  /// Only if it is outside.
  constexpr uint32_t gateway() const { return code_ & ~kOutsideBit; }
  friend constexpr bool operator==(Location a, Location b) { return a.code_ == b.code_; }

 private:
  static constexpr uint32_t kOutsideBit = 0x80000000U;
  constexpr explicit Location(uint32_t code) : code_(code) {}

  uint32_t code_ = kNoIndex;
};

struct Household {
  PlaceId home;
  IdRange<PersonId> members;
  IdRange<CarId> cars;  ///< Each is at or near the home whenever no tour has it.
};

struct Person {
  HouseholdId household;
  Location base;  ///< The job, school or college, the same on every day. None if none is in reach.
  uint8_t age = 0;
  Occupation occupation = Occupation::kAtHome;
  bool drives = false;  ///< Has a licence. No child has.
};

/// Those who live on the map. It follows from the places, the demand, the timetable and the seed, and never
/// from the network, so an edit leaves it as it was. An index is a lasting id.
struct Population {
  Table<Household> households;
  Table<Person> persons;
  Table<HouseholdId> car_owners;  ///< By `CarId`.
  /// What `plan_day` chooses from. It holds no pointer to what it was made of.
  std::shared_ptr<const Opportunities> opportunities;
};

/// What `Start::traits` takes for a resident, and for a household's car.
constexpr uint64_t traits_of(PersonId person) { return mix(0x7065'7273'6F6EULL, person.index); }
constexpr uint64_t traits_of(CarId car) { return mix(0x63'6172ULL, car.index); }

/// The number of residents: `Demand::population`, scaled.
uint32_t residents_of(const Demand& demand);

/// `timetable` may be null, and then nobody plans to ride. Throws `InputError` if nobody can live on the map.
Population make_population(const Places& places, const Demand& demand, const Projection& projection,
                           const Timetable* timetable, uint64_t seed, const Driver& driver);

}  // namespace boulevard
