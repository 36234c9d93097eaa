#include "plan/town/layout.hpp"

#include <algorithm>
#include <cmath>

namespace boulevard::town {
namespace {

/// With the side streets that are left out, this gives 12 km of street per km².
constexpr double kUsualBlockM = 150;
constexpr int kFewestBlocks = 4;
constexpr int kLinesPerAvenue = 6;

/// The middle of the quarter that holds a side street's edge.
Knot hub_of(Edge edge) { return {edge.from.x | 1, edge.from.y | 1}; }

}  // namespace

Layout::Layout(double across_m)
    : blocks_(std::max(kFewestBlocks, 2 * static_cast<int>(std::floor(across_m / kUsualBlockM / 2 + 0.5)))),
      centre_(blocks_ / 4 * 2),
      block_m_(across_m / blocks_) {}

Random Layout::random(Knot knot, uint64_t what_for) const {
  return {static_cast<uint32_t>(knot.x - centre_), static_cast<uint32_t>(knot.y - centre_), what_for};
}

/// From the middle of the town, before warping.
double Layout::line_m(int line, bool north) const {
  constexpr uint64_t kSpacing = purpose("town line spacing");
  const bool free = line % 2 == 0 && line > 0 && line < blocks_;
  if (line % 2 != 0) return (line_m(line - 1, north) + line_m(line + 1, north)) / 2;
  const double shift = free ? random({line, centre_ + (north ? 1 : 0)}, kSpacing).between(-0.22F, 0.22F) : 0;
  return (line - blocks_ / 2.0 + shift) * block_m_;
}

Vec2 Layout::place(Knot knot) const {
  constexpr uint64_t kJitter = purpose("town knot jitter");
  Random draw = random(knot, kJitter);
  // A side street's end slides along the larger street, which stays smooth.
  const double slide = block_m_ < kUsualBlockM * 0.7 ? 0.05 : 0.2;
  const double x = line_m(knot.x, true) / block_m_ + draw.between(-1, 1) * (knot.x % 2 != 0 ? slide : 0);
  const double y = line_m(knot.y, false) / block_m_ + draw.between(-1, 1) * (knot.y % 2 != 0 ? slide : 0);
  const Vec2 warp = {0.42 * maths::sin(0.43 * y + 0.11 * x + 0.4) + 0.12 * maths::sin(1.07 * y - 0.3 * x),
                     0.36 * maths::sin(0.37 * x - 0.14 * y + 2.5) + 0.12 * maths::sin(0.93 * x + 0.4 * y)};
  return (Vec2{x, y} + warp) * block_m_;
}

Vec2 Layout::middle(Edge edge) const {
  constexpr uint64_t kBend = purpose("town street bend");
  const Vec2 from = place(edge.from);
  const Vec2 to = place(edge.to());
  const bool bends = rank(edge.line()) == Rank::kSideStreet;
  const double bend = bends ? random(edge.from, kBend + (edge.north ? 1 : 0)).between(-0.06F, 0.06F) : 0;
  return lerp(from, to, 0.5) + left_of(to - from) * bend;
}

Rank Layout::rank(int line) const {
  if (line % 2 != 0) return Rank::kSideStreet;
  return (line - centre_) % kLinesPerAvenue == 0 ? Rank::kAvenue : Rank::kCollector;
}

Paving Layout::paving(Edge edge) const {
  constexpr uint64_t kQuarter = purpose("town quarter");
  if (rank(edge.line()) != Rank::kSideStreet || hub_of(edge) == first_roundabout()) return Paving::kWhole;
  Random draw = random(hub_of(edge), kQuarter);
  if (draw.chance(0.5F) == edge.north) return Paving::kWhole;
  const float first = draw.unit();
  const float second = draw.unit();
  const float luck = edge.step() % 2 == 0 ? first : second;
  if (luck < 0.42F) return Paving::kNone;
  return luck < 0.5F ? Paving::kCulDeSac : Paving::kWhole;
}

bool Layout::runs_through(Edge edge) const {
  Edge other = edge;
  (edge.north ? other.from.y : other.from.x) ^= 1;
  return paving(edge) == Paving::kWhole && paving(other) == Paving::kWhole;
}

/// Where two collectors cross; in a town too small for that, in the middle of a quarter.
Knot Layout::first_roundabout() const {
  const int line = centre_ + (centre_ + 2 < blocks_ ? 2 : 1);
  return {line, line};
}

bool Layout::has_roundabout(Knot knot) const {
  constexpr uint64_t kRoundabout = purpose("town roundabout");
  if (knot == first_roundabout()) return true;
  const auto inner_collector = [&](int line) {
    return line > 0 && line < blocks_ && rank(line) == Rank::kCollector;
  };
  return inner_collector(knot.x) && inner_collector(knot.y) && random(knot, kRoundabout).chance(0.2F);
}

BlockUse Layout::use(Knot block) const {
  constexpr uint64_t kUse = purpose("town block use");
  if (block == Knot{centre_ - 1, centre_}) return BlockUse::kSquare;
  if (block == Knot{centre_, centre_ - 2}) return BlockUse::kPark;
  if (block == Knot{centre_, centre_}) return BlockUse::kBuildings;
  const float luck = random(block, kUse).unit();
  if (luck > 0.06F) return BlockUse::kBuildings;
  for (const Edge side : sides_of(block))
    if (has_roundabout(side.from) || has_roundabout(side.to())) return BlockUse::kBuildings;
  return luck < 0.01F ? BlockUse::kSquare : BlockUse::kPark;
}

std::array<Edge, 4> sides_of(Knot block) {
  return {{{block, false}, {{block.x + 1, block.y}, true}, {{block.x, block.y + 1}, false}, {block, true}}};
}

}  // namespace boulevard::town
