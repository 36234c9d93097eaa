#include <fmt/core.h>

#include <array>
#include <charconv>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {
namespace {

struct RouteTypes {
  uint32_t first = 0;
  uint32_t last = 0;
  std::optional<LineKind> kind;
  const char* left_out = "";  ///< What they are, if they have no kind.
};

/// The specification's, then the extended ones, which come in hundreds.
constexpr std::array<RouteTypes, 20> kRouteTypes = {{
    {0, 0, LineKind::kTram},
    {1, 1, LineKind::kMetro},
    {2, 2, LineKind::kTrain},
    {3, 3, LineKind::kBus},
    {4, 4, std::nullopt, "ferry"},
    {5, 5, LineKind::kTram},
    {6, 6, std::nullopt, "aerial lift"},
    {7, 7, std::nullopt, "funicular"},
    {11, 11, LineKind::kBus},
    {12, 12, LineKind::kMetro},
    {100, 199, LineKind::kTrain},
    {200, 299, LineKind::kBus},
    {300, 399, LineKind::kTrain},
    {400, 699, LineKind::kMetro},
    {700, 899, LineKind::kBus},
    {900, 999, LineKind::kTram},
    {1000, 1299, std::nullopt, "ferry or air"},
    {1300, 1399, std::nullopt, "aerial lift"},
    {1400, 1499, std::nullopt, "funicular"},
    {1500, 1599, std::nullopt, "taxi"},
}};

/// For lines with no colour of their own, which the specification would leave white.
constexpr std::array<uint32_t, 12> kSpareColours = {0xD7372D, 0x1F6FC5, 0xF2A900, 0x2E9E4F,
                                                    0x8B46B5, 0xEE7420, 0x12A5B0, 0xD9418F,
                                                    0x8DB522, 0x8A5A36, 0x3B45A0, 0x9C1F45};

RouteTypes types_of(uint32_t type) {
  for (const RouteTypes& types : kRouteTypes) {
    if (type >= types.first && type <= types.last) return types;
  }
  return {type, type, std::nullopt, "other"};
}

/// A spreadsheet drops the leading zeros of one that looks like a number.
std::optional<uint32_t> try_colour(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  uint32_t colour = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), colour, 16);
  if (error != std::errc() || end != text.data() + text.size() || text.size() > 6) return std::nullopt;
  return colour;
}

}  // namespace

void read_routes(Feed& feed) {
  enum : uint8_t { kId, kType, kShortName, kLongName, kColour };
  Rows rows(feed.file("routes"), {"route_id", "route_type"},
            {"route_short_name", "route_long_name", "route_color"});
  feed.routes.resize(feed.route_numbers.size());
  std::vector<bool> listed(feed.routes.size());
  size_t spares = 0;
  while (rows.next()) {
    const auto found = feed.route_numbers.find(rows.cell(kId));
    if (found == feed.route_numbers.end() || listed[found->second]) continue;
    listed[found->second] = true;
    TransitLine line = {rows.text(kId), rows.text(kShortName), rows.text(kLongName)};
    if (line.name.empty()) line.name = line.long_name.empty() ? line.id : line.long_name;
    const RouteTypes types = types_of(rows.read(kType, parse_whole));
    if (!types.kind) {
      feed.notes.add(fmt::format("{} routes, which are not simulated", types.left_out), line.name);
      continue;
    }
    line.kind = *types.kind;
    const std::optional<uint32_t> colour = try_colour(rows.cell(kColour));
    if (!colour && !rows.cell(kColour).empty())
      feed.notes.add("routes whose colour is not six hex digits, and was replaced", line.id);
    line.colour = colour ? *colour : kSpareColours.at(spares++ % kSpareColours.size());
    feed.routes[found->second] = std::move(line);
  }
  for (FeedTrip& trip : feed.trips) {
    if (trip.route == kNoIndex || feed.routes[trip.route]) continue;
    if (!listed[trip.route]) feed.notes.add("trips left out because routes.txt lacks their route", trip.id);
    trip.route = kNoIndex;
  }
}

}  // namespace boulevard::gtfs
