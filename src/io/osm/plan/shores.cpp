#include "io/osm/plan/shores.hpp"

#include <algorithm>
#include <array>

#include "io/osm/plan/outlines.hpp"
#include "io/osm/plan/passage.hpp"
#include "network/geometry/cutting.hpp"

namespace boulevard::osm {
namespace {

constexpr size_t kStreetSamples = 400;
constexpr size_t kSamplesPerWetOne = 30;  ///< Piers, and bridges that are not tagged as such, lie over water.

/// Anticlockwise from the south-west.
std::array<Vec2, 4> corners_of(const Box& box) {
  return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

struct FramePoint {
  Vec2 at;
  double round = 0;  ///< From 0 to 4 anticlockwise, with a corner at each whole number.
};

FramePoint nearest_on_frame(const Box& frame, Vec2 point) {
  const std::array<Vec2, 4> corners = corners_of(frame);
  FramePoint nearest = {corners[0], 0};
  for (size_t side = 0; side < 4; ++side) {
    const Vec2 from = corners[side];
    const Vec2 to = corners[(side + 1) % 4];
    const Vec2 at = nearest_on_piece(from, to, point);
    if (distance(at, point) < distance(nearest.at, point))
      nearest = {at, static_cast<double>(side) + distance(from, at) / distance(from, to)};
  }
  return nearest;
}

/// The stretches of a line that lie inside the frame.
std::vector<Polyline> inside_frame(const Polyline& line, const Box& frame) {
  std::vector<Polyline> strands(1);
  for (size_t k = 1; k < line.size(); ++k) {
    const Passage passage = passage_through(frame, line[k - 1], line[k]);
    if (passage.enters < passage.leaves) {
      extend(strands.back(), lerp(line[k - 1], line[k], passage.enters));
      extend(strands.back(), lerp(line[k - 1], line[k], passage.leaves));
    }
    if (passage.enters >= passage.leaves || passage.leaves < 1) strands.emplace_back();
  }
  // A ring that starts inside has its first stretch and its last to join.
  if (strands.size() > 1 && line.front() == line.back() && !strands.front().empty() &&
      !strands.back().empty()) {
    for (const Vec2 point : strands.front()) extend(strands.back(), point);
    strands.front().clear();
  }
  std::erase_if(strands, [](const Polyline& strand) { return strand.size() < 2; });
  return strands;
}

/// Goes along the frame from one place on it to another, which is less than a round away.
void follow_frame(Polyline& ring, const Box& frame, double from, double to) {
  const std::array<Vec2, 4> corners = corners_of(frame);
  for (int k = 0; k <= 12; ++k) {
    const int corner = from < to ? k - 4 : 8 - k;
    if (corner > std::min(from, to) && corner < std::max(from, to))
      extend(ring, corners[static_cast<size_t>(corner + 4) % 4]);
  }
}

/// The ends of the strands cut the frame into stretches that are wet and dry in turn. `parity` picks which
/// are wet.
std::vector<Polyline> link_strands(const std::vector<Polyline>& strands, const Box& frame, size_t parity) {
  std::vector<std::pair<double, size_t>> ends;  // Strand k has ends 2k and 2k + 1.
  for (const Polyline& strand : strands)
    for (const Vec2 end : {strand.front(), strand.back()})
      ends.emplace_back(nearest_on_frame(frame, end).round, ends.size());
  std::sort(ends.begin(), ends.end());
  std::vector<size_t> rank(ends.size());
  for (size_t k = 0; k < ends.size(); ++k) rank[ends[k].second] = k;
  std::vector<Polyline> rings;
  std::vector<bool> used(strands.size());
  for (size_t first = 0; first < strands.size(); ++first) {
    Polyline ring;
    for (size_t end = 2 * first; !used[end / 2];) {
      used[end / 2] = true;
      for (const Vec2 point : end % 2 == 0 ? strands[end / 2] : reversed(strands[end / 2]))
        extend(ring, point);
      const size_t here = rank[end ^ 1U];
      const bool onward = here % 2 == parity;
      const size_t next = (here + (onward ? 1 : ends.size() - 1)) % ends.size();
      const double wrap = onward == (next < here) ? 4 : 0;
      follow_frame(ring, frame, ends[here].first, ends[next].first + (onward ? wrap : -wrap));
      end = ends[next].second;
    }
    rings.push_back(std::move(ring));
  }
  if (strands.empty() && parity == 1) {
    const std::array<Vec2, 4> corners = corners_of(frame);
    rings.emplace_back(corners.begin(), corners.end());
  }
  return rings;
}

/// The part of the plane that lies within a box of degrees.
Box inner_box(const Projection& projection, const BoundingBox& box) {
  const Vec2 south_west = projection.to_plane({box.west, box.south});
  const Vec2 south_east = projection.to_plane({box.east, box.south});
  const Vec2 north_west = projection.to_plane({box.west, box.north});
  const Vec2 north_east = projection.to_plane({box.east, box.north});
  return {{std::max(south_west.x, north_west.x), std::max(south_west.y, south_east.y)},
          {std::min(south_east.x, north_east.x), std::min(north_west.y, north_east.y)}};
}

Box frame_of(const Draft& draft) {
  constexpr double kWidestStatedM =
      150'000;  // Wider bounds are those of the file that this one was cut from.
  Box streets;
  for (const DraftWay& way : draft.ways)
    if (way.way_class < WayClass::kTramway)
      for (const NodeId node : way.nodes) streets.add(draft.at(node));
  if (!draft.options.bbox && draft.data.bounds().size() != 1) return streets;
  const Box stated = inner_box(draft.plan.projection,
                               draft.options.bbox ? *draft.options.bbox : draft.data.bounds().front());
  const Vec2 size = stated.high - stated.low;
  return std::min(size.x, size.y) > 0 && std::max(size.x, size.y) < kWidestStatedM && stated.meets(streets)
             ? stated
             : streets;
}

}  // namespace

ShoreCloser::ShoreCloser(const Draft& draft) : frame_(frame_of(draft)) {
  const size_t step = 1 + draft.ways.size() / kStreetSamples;
  for (size_t index = 0; index < draft.ways.size(); index += step) {
    const DraftWay& way = draft.ways[index];
    const Vec2 point = draft.at(way.nodes[way.nodes.size() / 2]);
    if (way.level == 0 && frame_.meets(box_of(point, point))) street_samples_.push_back(point);
  }
}

std::vector<Polygon> ShoreCloser::close(const std::vector<Polyline>& shores) const {
  const Vec2 size = frame_.high - frame_.low;
  if (std::min(size.x, size.y) < 1 || street_samples_.empty()) return {};
  const double farthest_gap_m = std::max(size.x, size.y) / 5;
  std::vector<Polyline> strands;
  std::vector<Polyline> whole_rings;
  for (const Polyline& shore : shores) {
    for (Polyline& strand : inside_frame(shore, frame_)) {
      if (distance(strand.front(), strand.back()) < 0.01) {
        whole_rings.push_back(std::move(strand));
        continue;
      }
      const Vec2 start = nearest_on_frame(frame_, strand.front()).at;
      const Vec2 end = nearest_on_frame(frame_, strand.back()).at;
      if (std::max(distance(start, strand.front()), distance(end, strand.back())) > farthest_gap_m) return {};
      strand.insert(strand.begin(), start);
      strand.push_back(end);
      strands.push_back(std::move(strand));
    }
  }
  std::array<std::vector<Polygon>, 2> choices;
  std::array<size_t, 2> wet = {};
  for (size_t parity = 0; parity < 2; ++parity) {
    std::vector<Polyline> rings = link_strands(strands, frame_, parity);
    rings.insert(rings.end(), whole_rings.begin(), whole_rings.end());
    choices[parity] = nest_rings(std::move(rings));
    wet[parity] = streets_in(choices[parity]);
  }
  const size_t drier = wet[0] <= wet[1] ? 0 : 1;
  if (wet[drier] * kSamplesPerWetOne > street_samples_.size()) return {};
  return std::move(choices[drier]);
}

size_t ShoreCloser::streets_in(const std::vector<Polygon>& polygons) const {
  return static_cast<size_t>(std::count_if(street_samples_.begin(), street_samples_.end(), [&](Vec2 point) {
    return std::any_of(polygons.begin(), polygons.end(),
                       [&](const Polygon& polygon) { return polygon_contains(polygon, point); });
  }));
}

}  // namespace boulevard::osm
