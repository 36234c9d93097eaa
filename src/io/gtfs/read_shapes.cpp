#include <algorithm>
#include <tuple>

#include "io/gtfs/feed.hpp"
#include "io/gtfs/limits.hpp"
#include "io/gtfs/rows.hpp"

namespace boulevard::gtfs {

void read_shapes(Feed& feed) {
  feed.shapes.resize(feed.shape_numbers.size());
  if (!feed.source.files.contains("shapes")) return;
  std::vector<bool> needed(feed.shapes.size());
  for (const FeedTrip& trip : feed.trips) {
    if (trip.calls.count > 0 && trip.shape != kNoIndex) needed[trip.shape] = true;
  }
  struct ShapePoint {
    uint32_t shape = 0;
    uint32_t sequence = 0;
    Vec2 at;
  };
  std::vector<ShapePoint> points;
  enum : uint8_t { kId, kLon, kLat, kSequence };
  Rows rows(feed.file("shapes"), {"shape_id", "shape_pt_lon", "shape_pt_lat", "shape_pt_sequence"});
  while (rows.next()) {
    const auto found = feed.shape_numbers.find(rows.cell(kId));
    if (found == feed.shape_numbers.end() || !needed[found->second]) continue;
    const std::optional<Vec2> at = to_plane(feed.cover.projection(), read_place(rows, kLon, kLat));
    if (at) points.push_back({found->second, rows.read(kSequence, parse_whole), *at});
    rows.check_count(points.size(), kMostShapePoints, "points in the shapes of the map's trips");
  }
  std::stable_sort(points.begin(), points.end(), [](const ShapePoint& a, const ShapePoint& b) {
    return std::tie(a.shape, a.sequence) < std::tie(b.shape, b.sequence);
  });
  for (const ShapePoint& point : points) extend(feed.shapes[point.shape], point.at);
}

}  // namespace boulevard::gtfs
