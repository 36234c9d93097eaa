#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "plan/town/parts.hpp"

namespace boulevard::town {
namespace {

constexpr std::array kNameStems = {"Alder",  "Ash",    "Beech",  "Birch",  "Cedar",   "Cherry", "Elm",
                                   "Hazel",  "Holly",  "Larch",  "Linden", "Maple",   "Oak",    "Pine",
                                   "Poplar", "Rowan",  "Willow", "Abbey",  "Bridge",  "Castle", "Chapel",
                                   "Forge",  "Garden", "Market", "Mill",   "Orchard", "Quarry", "School",
                                   "Spring", "Tower",  "Well"};

/// The place on a roundabout's ring where the street towards `middle` starts, or else the knot's own.
Vec2 street_end(const Layout& layout, Knot knot, Vec2 middle) {
  const Vec2 centre = layout.place(knot);
  if (!layout.has_roundabout(knot)) return centre;
  const double angle = maths::atan2(middle.y - centre.y, middle.x - centre.x);
  return centre + Vec2{maths::cos(angle), maths::sin(angle)} * kRoundaboutRadiusM;
}

bool borders(const Layout& layout, Edge edge, BlockUse use) {
  const Knot other = edge.north ? Knot{edge.from.x - 1, edge.from.y} : Knot{edge.from.x, edge.from.y - 1};
  return (edge.line() < layout.blocks() && layout.use(edge.from) == use) ||
         (edge.line() > 0 && layout.use(other) == use);
}

/// Adds an edge's points to the way that is being drawn, and marks its zebra.
void extend_way(const Layout& layout, Edge edge, std::vector<Vec2>& line, PlanBuilder& builder) {
  constexpr uint64_t kZebra = purpose("town zebra");
  const Rank rank = layout.rank(edge.line());
  const Vec2 middle = layout.middle(edge);
  const bool by_square = borders(layout, edge, BlockUse::kSquare);
  const bool gate = by_square || borders(layout, edge, BlockUse::kPark);
  const bool zebra = rank == Rank::kCollector &&
                     (gate || layout.random(edge.from, kZebra + (edge.north ? 1 : 0)).chance(0.1F));
  line.push_back(street_end(layout, edge.from, middle));
  if (gate || zebra || rank == Rank::kSideStreet) line.push_back(middle);
  line.push_back(street_end(layout, edge.to(), middle));
  if (zebra) builder.crossing(middle, CrossingKind::kZebra);
}

void finish_way(const Layout& layout, Edge last, std::vector<Vec2>& line, PlanBuilder& builder) {
  constexpr uint64_t kOneWay = purpose("town one-way");
  StreetSpec spec = street_spec(layout, last);
  spec.name = line_name(layout, last);
  Random draw = layout.random(last.from, kOneWay + (last.north ? 1 : 0));
  const bool through_side_street = layout.rank(last.line()) == Rank::kSideStreet &&
                                   layout.runs_through(last) &&
                                   !layout.has_roundabout({last.from.x | 1, last.from.y | 1});
  if (through_side_street && draw.chance(0.35F)) {
    spec.backward_lanes = 0;
    spec.parking = true;
    if (draw.chance(0.5F)) std::reverse(line.begin(), line.end());
  }
  builder.street(line, spec);
  line.clear();
}

/// A side street is one way per quarter, and a larger street one from avenue to avenue.
bool way_ends_after(const Layout& layout, Edge edge) {
  const int next = edge.step() + 1;
  if (next == layout.blocks() || layout.has_roundabout(edge.to())) return true;
  if (layout.rank(edge.line()) != Rank::kSideStreet) return layout.rank(next) == Rank::kAvenue;
  return next % 2 == 0 || !layout.runs_through(edge);
}

void lay_line(const Layout& layout, Edge edge, PlanBuilder& builder) {
  std::vector<Vec2> line;
  for (; edge.step() < layout.blocks(); edge.from = edge.to()) {
    const Paving paving = layout.paving(edge);
    if (paving == Paving::kNone) continue;
    if (paving == Paving::kCulDeSac) {
      line = {layout.place(edge.step() % 2 == 0 ? edge.from : edge.to()), layout.middle(edge)};
    } else {
      extend_way(layout, edge, line, builder);
    }
    if (way_ends_after(layout, edge)) finish_way(layout, edge, line, builder);
  }
}

void control_knot(const Layout& layout, Knot knot, PlanBuilder& builder) {
  if (layout.has_roundabout(knot)) {
    StreetSpec ring = street_spec(layout, {knot, false});
    ring.lane_width_m = 5;
    ring.speed_m_s = from_kmh(30);
    builder.roundabout(
        layout.place(knot), kRoundaboutRadiusM,
        {layout.middle({knot, false}), layout.middle({knot, true}),
         layout.middle({{knot.x - 1, knot.y}, false}), layout.middle({{knot.x, knot.y - 1}, true})},
        ring);
    return;
  }
  const Rank larger = std::min(layout.rank(knot.x), layout.rank(knot.y));
  const Rank smaller = std::max(layout.rank(knot.x), layout.rank(knot.y));
  const bool town_corner = knot.x % layout.blocks() == 0 && knot.y % layout.blocks() == 0;
  if (larger == Rank::kAvenue && smaller != Rank::kSideStreet && !town_corner)
    builder.control(layout.place(knot), Control::kSignal);
}

}  // namespace

std::string line_name(const Layout& layout, Edge edge) {
  constexpr std::array<std::array<const char*, 2>, 3> kKinds = {
      {{" Boulevard", " Avenue"}, {" Road", " Way"}, {" Street", " Lane"}}};
  const int offset = edge.line() - layout.centre();
  const auto number = static_cast<size_t>(offset >= 0 ? 2 * offset : -2 * offset - 1);
  std::string name = kNameStems[(number * 7 + (edge.north ? 12 : 23)) % kNameStems.size()];
  name += kKinds[static_cast<size_t>(layout.rank(edge.line()))][edge.north ? 1 : 0];
  if (number >= kNameStems.size()) name += " " + std::to_string(number / kNameStems.size() + 1);
  return name;
}

StreetSpec street_spec(const Layout& layout, Edge edge) {
  switch (layout.rank(edge.line())) {
    case Rank::kAvenue:
      return {.forward_lanes = 2, .backward_lanes = 2, .way_class = WayClass::kPrimary, .sidewalk_m = 3.5F};
    case Rank::kCollector:
      return {.way_class = WayClass::kTertiary, .sidewalk_m = 2.5F};
    default:
      return {.speed_m_s = from_kmh(30), .lane_width_m = 3.0F};
  }
}

void lay_streets(const Layout& layout, PlanBuilder& builder) {
  for (int line = 0; line <= layout.blocks(); ++line) {
    lay_line(layout, {{0, line}, false}, builder);
    lay_line(layout, {{line, 0}, true}, builder);
  }
  for (int y = 0; y <= layout.blocks(); ++y)
    for (int x = 0; x <= layout.blocks(); ++x) control_knot(layout, {x, y}, builder);
}

}  // namespace boulevard::town
