#include <fmt/core.h>

#include "io/zones/period.hpp"
#include "io/zones/zoned_demand.hpp"
#include "population/cities.hpp"
#include "support/messages.hpp"

namespace boulevard {
namespace {

constexpr const char* kThreeZones = R"({"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"id": 1, "code": "007", "name": "Old Town", "population": 1200},
 "geometry": {"type": "Polygon", "coordinates": [[[0, 0], [0.01, 0], [0.01, 0.01], [0, 0]]]}},
{"type": "Feature", "properties": {"id": 2, "code": "008", "name": "Port", "population": 300.5},
 "geometry": {"type": "MultiPolygon", "coordinates": [[[[0, 0, 9], [-0.01, 0, 9], [0, 0.01, 9]]]]}},
{"type": "Feature", "properties": {"id": 3, "code": "009", "name": "Hill", "population": null},
 "geometry": {"type": "Point", "coordinates": [0.5, 0]}}]})";

struct ZoneReading {
  explicit ZoneReading(const std::string& matrix, const std::string& residents = "",
                       const std::string& zones = kThreeZones) {
    sources.zones_file = "z.geojson";
    if (!matrix.empty()) sources.matrix_file = "m.csv";
    if (!residents.empty()) sources.residents_file = "r.csv";
    demand = parse_zoned_demand({zones, matrix, residents}, sources, 8 * 3600, true,
                                [&](const std::string& warning) { warnings += warning + "\n"; });
  }

  std::string cells() const {
    std::string text;
    for (const MatrixCell& cell : demand.matrix) {
      text += fmt::format("{}>{} {} {}{} {}-{}; ", demand.zones[cell.from].name, demand.zones[cell.to].name,
                          cell.trips, name_of(cell.mode), cell.vehicle == AgentKind::kLorry ? " lorry" : "",
                          cell.start_s / 3600, cell.end_s / 3600);
    }
    return text;
  }
  std::string residents() const {
    std::string text;
    for (const DemandZone& zone : demand.zones) text += fmt::format("{} {}; ", zone.name, zone.residents);
    return text;
  }

  ZoneSources sources;
  ZonedDemand demand;
  std::string warnings;
};

TEST(MatrixFile, LongAndSquareFormsReadAlikeHoweverTheyWereSaved) {
  for (const char* text : {
           "origin,destination,trips\n1,2,1200\n2,1,0.5\n2,3,7\n",
           "Trips from 1 to "
           "3\n\nFlow;To;From\r\n7;3;2\r\n0,5;1;2\r\n1.200;2;1\r\n0;3;3\r\n1207,5;;Total\r\nSource: a "
           "survey\r\n",
           "o d n\n1.0 2.0 1200\n2.0 1.0 0.5\n2.0 3.0 7\n",
           ",1,2,3\n1,0,\"1,200\",0\n2,0.5,0,7\n3,0,0,0\n",
           "Zones 1 to 3\nfrom\\to\t3\t2\t1\tTotal\n2\t7\t-\t0.5\t7.5\n1\t\t1 "
           "200\t\t1200\nTotal\t7\t1200\t0.5\t1207.5\n",
           "\"1\",\"2\",\"3\"\n\"1\",NA,1200,NA\n\"2\",0.5,NA,7\n",
       }) {
    EXPECT_EQ(ZoneReading(text).cells(), "1>2 1200 car 8-9; 2>1 0.5 car 8-9; 2>3 7 car 8-9; ") << text;
  }
}

TEST(MatrixFile, GivesModesAndPeriodsInColumns) {
  for (const char* text : {
           "origin,destination,mode,period,trips\n1,2,Walk,07:00-09:00,5\n1,2,truck,7-9,2\n",
           "origin,destination,mode,vehicle,start,end,trips\n1,2,walk,,7,9,5\n1,2,car,lorry,7:00,9:00,2\n",
           "origin,destination,period,walk,lorry,count\n1,2,7am to 9am,5,2,7\n",
           "mode,origin,period,1,2\nwalk,1,0700-0900,0,5\nhgv,1,0700-0900,0,2\n",
       }) {
    const ZoneReading reading(text);
    EXPECT_EQ(reading.cells(), "1>2 2 car lorry 7-9; 1>2 5 walk 7-9; ") << text;
    EXPECT_FALSE(mentions(reading.warnings, "gives no")) << text;
  }
}

TEST(MatrixFile, SaysWhatItAssumed) {
  const ZoneReading reading("origin,destination,trips,perod\n1,2,5,x\n1,2,6,x\n");
  EXPECT_EQ(reading.cells(), "1>2 11 car 8-9; ");
  for (const char* part : {"gives no mode", "08:00:00-09:00:00", "did you mean \"period\"?", "were added"})
    EXPECT_TRUE(mentions(reading.warnings, part));
  EXPECT_EQ(reading.sources.start_s, 8 * 3600);
}

TEST(MatrixFile, NamesZonesByWhicheverPropertyFits) {
  EXPECT_EQ(ZoneReading("from,to,trips\nold town,Port,1\n").cells(), "Old Town>Port 1 car 8-9; ");
  EXPECT_EQ(ZoneReading("from,to,trips\nOLD\u00A0TOWN,Po\u0302rt,1\n").cells(), "Old Town>Port 1 car 8-9; ");
  const ZoneReading by_code("from,to,trips\n7,9,1\n");
  EXPECT_EQ(by_code.cells(), "007>009 1 car 8-9; ");
  EXPECT_EQ(by_code.sources.id_property, "code");
}

TEST(MatrixFile, IsRefusedWithThePlaceAndTheCause) {
  const std::string head = "origin,destination,trips\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {head + "Port,Hill,1\nPort,Old Twon,1\n",
       "m.csv:3: destination \"Old Twon\" is not the \"name\" of any zone in z.geojson; did you mean \"Old "
       "Town\"?"},
      {head + "1,2,many\n", "m.csv:2: trips \"many\" is not a number"},
      {head + "1,2,-4\n", "m.csv:2: trips \"-4\" is not between 0 and"},
      {head + "1,2,\"1,234\"\n", "m.csv:2: trips \"1,234\" is ambiguous"},
      {head + "1,2,0,5\n", "m.csv:2: this row has 4 cells and the header 3"},
      {head + "1,,5\n", "m.csv:2: destination is missing"},
      {head + "1,2,5\n2;1;5\n", "m.csv:3: this row is not separated in the same way"},
      {head, "m.csv: has a header but no trips"},
      {"origin,destinaton,trips\n1,2,5\n",
       "m.csv:1: there is no column \"destination\"; is \"destinaton\" meant"},
      {"origin,destination,trips,mode\n1,2,5,bike\n",
       "m.csv:2: mode \"bike\" is not one of car, walk, transit"},
      {"origin,destination,trips,period\n1,2,5,AM\n", "m.csv:2: period \"AM\" does not say its hours"},
      {"1,2,3\n2,1,3\n", "m.csv:1: there is no header above this row"},
      {",1,2,4\n1,0,1,1\n", "m.csv:1: destination \"4\" is not the \"id\" of any zone"},
      {",1,2,2\n1,0,1,1\n", "m.csv:1: more than one column stands for \"2\""},
      {",1,2,3\n1,5,1\n", "m.csv:2: this row has 3 cells and the header 4"},
      {"destination,1,2\n1,0,1\n", "has its origins there"},
      {"<html>", "m.csv: has no header row"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(mentions(refusal_of([&text = text] { ZoneReading{text}; }), message));
}

TEST(ResidentsFile, CountsComeFromATableOrFromTheZonesThemselves) {
  EXPECT_EQ(ZoneReading("").residents(), "1 1200; 2 300.5; 3 0; ");
  EXPECT_EQ(ZoneReading("", "code,name,population\n008,Port,9\n").residents(), "007 0; 008 9; 009 0; ");
  const ZoneReading table(
      "", "Census\nName;Inhabitants\nPort;1 500\nHill;20\nTotal;1520\nSource: the town hall\n");
  EXPECT_EQ(table.residents(), "Hill 20; Old Town 0; Port 1500; ");
  EXPECT_TRUE(mentions(table.warnings,
                       "1 of the zones are not listed, and nobody lives there; the first is \"Old Town\""));
  EXPECT_TRUE(mentions(refusal_of([] { ZoneReading("", "zone,population\n1,5\n1,6\n"); }),
                       "r.csv:3: zone \"1\" is also on line 2"));
}

TEST(ResidentsFile, HasThousandsMarksUnlessItShowsFractions) {
  const ZoneReading marked("", "zone,population\n1,\"1,500\"\n2,\"12,250\"\n3,7\n");
  EXPECT_EQ(marked.residents(), "1 1500; 2 12250; 3 7; ");
  EXPECT_TRUE(mentions(marked.warnings, "r.csv:2: the mark in \"1,500\" is taken to part thousands"));
  EXPECT_EQ(ZoneReading("", "zone,population\n1,1.500\n2,7.25\n").residents(), "1 1.5; 2 7.25; 3 0; ");
}

TEST(ZonesFile, IsRefusedWithThePlaceAndTheCause) {
  const auto feature = [](const std::string& geometry, const std::string& properties = R"({"zone": 1})") {
    return R"({"features": [{"properties": )" + properties + R"(, "geometry": )" + geometry + "}]}";
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {" ", "z.geojson: is empty"},
      {"{\n\"features\": [,]}", "z.geojson:2: is not valid JSON"},
      {"[1e999]", "too large"},
      {std::string(100'000, '[') + std::string(100'000, ']'), "has no feature that is a polygon or a point"},
      {R"({"type": "Topology"})", "is not a GeoJSON FeatureCollection"},
      {feature(R"({"type": "Point", "coordinates": [500000, 4800000]})"),
       "feature 1 has the coordinate 500000, which is not in degrees"},
      {feature(R"({"type": "Polygon", "coordinates": [[0, 0], [1, 0], [1, 1]]})"),
       "feature 1 has coordinates that are not nested"},
      {feature(R"({"type": "Point", "coordinates": [0, 0]})", "null"), "no property tells its zones apart"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_TRUE(mentions(refusal_of([&text = text] { ZoneReading("", "", text); }), message));
}

TEST(Periods, ReadAsPeopleWriteThem) {
  const auto hours = [](const char* text) {
    const Period period = parse_period(text);
    return std::pair(period.start_s / 3600, period.end_s / 3600);
  };
  EXPECT_EQ(hours("16:30 \u2013 18:00"), std::pair(16.5, 18.0));
  EXPECT_EQ(hours("4-6 pm"), std::pair(16.0, 18.0));
  EXPECT_EQ(hours("11-1pm"), std::pair(11.0, 13.0));
  EXPECT_EQ(hours("22-6"), std::pair(22.0, 30.0));
  EXPECT_EQ(hours("17"), std::pair(17.0, 18.0));
  EXPECT_TRUE(mentions(refusal_of([] { parse_period("7-7"); }), "does not end after it starts"));
  EXPECT_TRUE(mentions(refusal_of([] { parse_period("730"); }), "write it like 08:30"));
}

}  // namespace
}  // namespace boulevard
