#include "network/places/floors.hpp"

#include "base/maths.hpp"

namespace boulevard::siting {

PlaceSizes sizes_of(Business business, double floor_m2) {
  constexpr float kLargestDrawM2 = 6000;  // A cathedral or stadium is not busy in proportion on a usual day.
  const auto m2 = static_cast<float>(floor_m2);
  switch (business) {
    case Business::kHouse:
      return {.residents = m2 / 65};
    case Business::kFlats:
      return {.residents = m2 / 55};
    case Business::kOffice:
      return {.jobs = m2 / 35};
    case Business::kIndustry:
      return {.jobs = m2 / 100};
    case Business::kHospital:
      return {.jobs = m2 / 50, .shop_m2 = m2 / 10};
    case Business::kHotel:
      return {.jobs = m2 / 100, .leisure_m2 = m2 / 20};
    case Business::kShop:
      return {.jobs = m2 / 45, .shop_m2 = m2};
    case Business::kStore:
      return {.jobs = m2 / 70, .shop_m2 = m2};
    case Business::kService:
      return {.jobs = m2 / 30, .shop_m2 = m2};
    case Business::kNursery:
      return {.jobs = m2 / 60, .pupils = m2 / 12};
    case Business::kSchool:
      return {.jobs = m2 / 160, .pupils = m2 / 16};
    case Business::kCollege:
      return {.jobs = m2 / 70, .students = m2 / 25};
    case Business::kEatery:
      return {.jobs = m2 / 25, .leisure_m2 = m2};
    case Business::kVenue:
      return {.jobs = m2 / 250, .leisure_m2 = maths::min(m2 / 2, kLargestDrawM2)};
    default:
      return {};
  }
}

double usual_floor_m2(Business business) {
  switch (business) {
    case Business::kShop:
    case Business::kService:
    case Business::kEatery:
      return 130;
    case Business::kOffice:
    case Business::kIndustry:
      return 400;
    case Business::kNursery:
    case Business::kVenue:
      return 600;
    case Business::kStore:
    case Business::kFlats:
      return 1500;
    case Business::kHotel:
    case Business::kSchool:
    case Business::kCollege:
      return 4000;
    case Business::kHospital:
      return 10'000;
    default:
      return 0;
  }
}

void add_to(PlaceSizes& sum, const PlaceSizes& more) {
  sum.residents += more.residents;
  sum.jobs += more.jobs;
  sum.pupils += more.pupils;
  sum.students += more.students;
  sum.shop_m2 += more.shop_m2;
  sum.leisure_m2 += more.leisure_m2;
}

}  // namespace boulevard::siting
