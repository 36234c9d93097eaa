#include "io/inspect/places_report.hpp"

#include <fmt/core.h>

#include <array>

#include "io/text/names.hpp"
#include "network/agents.hpp"
#include "network/places/bare_streets.hpp"
#include "network/places/place_names.hpp"
#include "network/places/shapes.hpp"

namespace boulevard {
namespace {

constexpr std::array kEveryLotKind = {LotKind::kKerb, LotKind::kCarPark, LotKind::kGarage, LotKind::kPrivate};

uint32_t spaces_of_kind(const Parking& parking, LotKind kind) {
  uint32_t spaces = 0;
  for (const Lot& lot : parking.lots) spaces += lot.kind == kind ? lot.spaces.count : 0;
  return spaces;
}

uint32_t places_along_streets(const Places& places) {
  uint32_t count = 0;
  for (const Premises& place : places.all) count += place.kind == PlaceKind::kStreet ? 1 : 0;
  return count;
}

void write_sizes(JsonWriter& json, const PlaceSizes& sizes, int decimals) {
  json.key("residents").decimal(sizes.residents, decimals).key("jobs").decimal(sizes.jobs, decimals);
  json.key("pupils").decimal(sizes.pupils, decimals).key("students").decimal(sizes.students, decimals);
  json.key("shop_m2").decimal(sizes.shop_m2, 0).key("leisure_m2").decimal(sizes.leisure_m2, 0);
}

Polygon rectangle_at(Vec2 centre, Vec2 along, double length_m, double width_m) {
  const Vec2 ahead = along * (length_m / 2);
  const Vec2 left = left_of(along) * (width_m / 2);
  return {{centre - ahead - left, centre + ahead - left, centre + ahead + left, centre - ahead + left}, {}};
}

JsonWriter& name_feature(JsonWriter& json, std::string_view kind, uint32_t index) {
  return json.key("kind").text(kind).key("index").integer(index).key("level").integer(0);
}

/// A square on a spot, since every other feature of the file is an area too.
JsonWriter& mark_spot(GeoJsonWriter& out, Vec2 at, double size_m, std::string_view kind, uint32_t index) {
  return name_feature(out.polygons({rectangle_at(at, {1, 0}, size_m, size_m)}), kind, index);
}

Vec2 point_of_spot(const Network& network, const RoadSpot& spot) {
  return to_vec2(sample(network.line(network.roads[spot.road].path), spot.along_m, spot.left_m).at);
}

void write_door(GeoJsonWriter& out, const StreetPlan& plan, const PlacesSurvey& survey, uint32_t index) {
  constexpr double kPathWidthM = 0.08;
  const Premises& place = survey.places.all[index];
  const Door& door = survey.doors.of[index];
  const Span<const Point> path = survey.doors.points[door.path];
  JsonWriter& json = mark_spot(out, to_vec2(path.front()), 0.8, "door", index);
  json.key("door").text(name_of(door.kind)).key("place").text(name_of(place.kind));
  json.key("business").text(name_of(place.business)).key("name").text(name_of(plan, place));
  write_sizes(json, place.sizes, 1);
  Polyline line;
  for (const Point point : path) extend(line, to_vec2(point));
  if (line.size() < 2 || door.kind == DoorKind::kShared) return;
  Polyline ring = offset(line, -kPathWidthM / 2);
  for (const Vec2 point : reversed(offset(line, kPathWidthM / 2))) extend(ring, point);
  name_feature(out.polygons({{ring, {}}}), "door_path", index).key("length_m").decimal(door.length_m, 1);
}

void write_lot(GeoJsonWriter& out, const StreetPlan& plan, const Network& network, const Parking& parking,
               LotId id) {
  const Lot& lot = parking.lots[id];
  std::vector<Polygon> stalls;
  for (const SpaceId space : lot.spaces) {
    const std::optional<Stall> stall = parking.space(network, id, space).stall;
    if (!stall) break;
    stalls.push_back(rectangle_at(to_vec2(stall->centre), {stall->heading.x, stall->heading.y},
                                  kLargestCar.length_m, kLargestCar.width_m));
  }
  JsonWriter& json = stalls.empty() ? mark_spot(out, point_of_spot(network, lot.road), 2, "parking", id.index)
                                    : name_feature(out.polygons(stalls), "parking", id.index);
  json.key("lot").text(name_of(lot.kind)).key("spaces").integer(lot.spaces.count);
  json.key("seen").integer(static_cast<int64_t>(stalls.size())).key("road").integer(lot.road.road.index);
  json.key("name").text(lot.car_park != kNoIndex ? std::string_view(plan.land.car_parks[lot.car_park].name)
                                                 : "");
}

}  // namespace

PlacesSurvey survey_places(const StreetPlan& plan, const Network& network, const Driver& driver) {
  PlacesSurvey survey;
  if (network.walkways.empty()) return survey;
  survey.places = make_places(plan);
  survey.doors = make_doors(plan, network, survey.places, driver);
  survey.parking = make_parking(plan, network, survey.places, survey.doors, {}, driver);
  return survey;
}

void warn_of_bare_streets(const StreetPlan& plan, Warnings& warnings) {
  const siting::BareStreets bare(plan, siting::extent_of(plan));
  if (!bare.get_places()) return;
  warnings.add(
      "places_along_streets",
      fmt::format("{:.0f}% of the side streets have few buildings mapped or none, so a population's homes, "
                  "jobs and shops are spread along the streets there.",
                  100 * bare.share()),
      {});
}

void warn_of_shared_doors(const StreetPlan& plan, const PlacesSurvey& survey, Warnings& warnings) {
  for (uint32_t k = 0; k < survey.places.buildings; ++k) {
    const PlaceSizes& sizes = survey.places.all[k].sizes;
    if (survey.doors.of[k].kind != DoorKind::kShared || sizes.residents + sizes.jobs == 0) continue;
    warnings.add("door_shared",
                 "No path leads from the building to a walkway, so people use a neighbour's door.",
                 plan.buildings[k].source);
  }
}

void write_totals(JsonWriter& json, const PlacesSurvey& survey) {
  json.key("places").object().key("count").integer(survey.places.all.count());
  json.key("along_streets").integer(places_along_streets(survey.places));
  write_sizes(json, survey.places.total, 0);
  json.key("gateways").integer(survey.places.gateways.count()).end().key("parking").object();
  for (const LotKind kind : kEveryLotKind)
    json.key(name_of(kind)).integer(spaces_of_kind(survey.parking, kind));
  json.end();
}

std::string totals_text(const PlacesSurvey& survey) {
  const PlaceSizes& total = survey.places.total;
  const auto spaces = [&](LotKind kind) { return spaces_of_kind(survey.parking, kind); };
  return fmt::format(
      "Places        {}, of which {} are spread along streets; {} gateways\n"
      "Estimate      {:.0f} residents, {:.0f} jobs, {:.0f} pupils and {:.0f} students\n"
      "Parking       {} spaces at the kerb, {} in car parks, {} in garages and {} private\n",
      survey.places.all.size(), places_along_streets(survey.places), survey.places.gateways.size(),
      total.residents, total.jobs, total.pupils, total.students, spaces(LotKind::kKerb),
      spaces(LotKind::kCarPark), spaces(LotKind::kGarage), spaces(LotKind::kPrivate));
}

void write_features(GeoJsonWriter& out, const StreetPlan& plan, const Network& network,
                    const PlacesSurvey& survey) {
  for (uint32_t k = 0; k < survey.places.all.count(); ++k) write_door(out, plan, survey, k);
  for (uint32_t k = 0; k < survey.parking.lots.count(); ++k)
    write_lot(out, plan, network, survey.parking, LotId(k));
  for (uint32_t k = 0; k < survey.doors.gateways.count(); ++k) {
    const Gateway& gateway = survey.places.gateways[k];
    for (const bool in : {true, false}) {
      const RoadSpot& spot = in ? survey.doors.gateways[k].in : survey.doors.gateways[k].out;
      if (!spot.road) continue;
      JsonWriter& json = mark_spot(out, point_of_spot(network, spot), 4, "gateway", k);
      json.key("direction").text(in ? "in" : "out").key("class").text(name_of(gateway.way_class));
      json.key("weight").decimal(gateway.weight, 2);
    }
  }
}

}  // namespace boulevard
