#include "io/gtfs/feed.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "io/text/words.hpp"

namespace boulevard::gtfs {

void Notes::add(const std::string& what, std::string_view example) {
  Kind& kind = kinds_[what];
  if (kind.count++ == 0) kind.example = in_quotes(example);
}

std::vector<std::string> Notes::sentences() const {
  std::vector<std::string> sentences;
  sentences.reserve(kinds_.size());
  for (const auto& [what, kind] : kinds_) {
    sentences.push_back(
        fmt::format("{}: {}, {}{}", what, kind.count, kind.count == 1 ? "" : "such as ", kind.example));
  }
  return sentences;
}

const Source::File& Feed::file(const std::string& table) const {
  const auto found = source.files.find(table);
  if (found != source.files.end()) return found->second;
  throw InputError(fmt::format("{}: has no {}.txt, which every GTFS feed needs", source.name, table));
}

std::optional<Vec2> to_plane(const Projection& projection, LonLat place) {
  constexpr double kFarthestLonDegrees = 60;
  if (std::abs(place.lat) > 90 ||
      std::abs(std::remainder(place.lon - projection.origin.lon, 360)) > kFarthestLonDegrees) {
    return std::nullopt;
  }
  return projection.to_plane(place);
}

}  // namespace boulevard::gtfs
