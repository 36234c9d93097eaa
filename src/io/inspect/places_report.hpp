#pragma once

#include <string>

#include "io/text/geojson_writer.hpp"
#include "network/places/parking.hpp"

namespace boulevard {

/// What a population would find on a map, at its estimated size.
struct PlacesSurvey {
  Places places;
  Doors doors;
  Parking parking;
};

/// `plan` has been through `fit_for_population`. A map with no walkway has nothing.
PlacesSurvey survey_places(const StreetPlan& plan, const Network& network, const Driver& driver);

/// Adds `places_along_streets` if they would be. It costs next to nothing.
void warn_of_bare_streets(const StreetPlan& plan, Warnings& warnings);

/// Adds `door_shared` for each building that is shut in and in use.
void warn_of_shared_doors(const StreetPlan& plan, const PlacesSurvey& survey, Warnings& warnings);

/// The members "places" and "parking" of an open object.
void write_totals(JsonWriter& json, const PlacesSurvey& survey);
std::string totals_text(const PlacesSurvey& survey);

/// Doors with their paths, gateways, lots and the spaces that can be seen.
void write_features(GeoJsonWriter& out, const StreetPlan& plan, const Network& network,
                    const PlacesSurvey& survey);

}  // namespace boulevard
