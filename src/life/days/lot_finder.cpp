#include "life/days/lot_finder.hpp"

#include "network/geometry/polyline.hpp"

namespace boulevard {

LotFinder::LotFinder(const Habitat& habitat) {
  const Parking& parking = *habitat.parking;
  std::vector<Box> boxes;
  for (const Lot& lot : parking.lots[Range{0, parking.public_lots}]) {
    Row row = {habitat.position(lot.walk), habitat.position(lot.walk), lot.spaces.count};
    if (lot.kind == LotKind::kKerb) {
      row.first = habitat.position(lot.road);
      row.last = habitat.position(parking.space(*habitat.network, lot.spaces[lot.spaces.count - 1]).road);
    }
    rows_.push_back(row);
    boxes.push_back(box_of(row.first, row.last));
    extent_.add(row.first);
    extent_.add(row.last);
  }
  grid_ = BoxGrid(std::move(boxes), kFirstRadiusM);
}

double LotFinder::distance_m(LotId lot, Vec2 at) const {
  return distance(at, nearest_on_piece(rows_[lot].first, rows_[lot].last, at));
}

uint32_t LotFinder::nearest_space(LotId lot, Vec2 at) const {
  if (lot.index >= rows_.count()) return 0;
  const Row& row = rows_[lot];
  const Vec2 span = row.last - row.first;
  const double share = maths::clamp(dot(at - row.first, span) / maths::max(dot(span, span), 1.0), 0.0, 1.0);
  return static_cast<uint32_t>(std::floor(share * (row.spaces - 1) + 0.5));
}

}  // namespace boulevard
