#include <algorithm>
#include <utility>

#include "network/walkways/keep_clear.hpp"
#include "network/walkways/stages.hpp"

namespace boulevard::walk {
namespace {

constexpr double kCornerShiftM = 8;  ///< Far enough to get round a lorry that turns in a dead end.

/// Moves a spot to where its strokes have room, or else marks it as lying in the road.
void settle_spot(Sketch& sketch, const Incidence& incidence, SpotId id, Clearer& clearer) {
  constexpr double kMostRoomM = 1.75;  // A wider walkway is narrowed at its end, and leaves the others be.
  Spot& spot = sketch.spots[id];
  if (spot.in_road || spot.pinned) return;
  Levels levels = 0;
  double widest_m = 0;
  for (const uint32_t k : incidence.at(id)) {
    levels |= level_bit(sketch.strokes[k].level);
    widest_m = std::max<double>(widest_m, sketch.strokes[k].width_m);
  }
  std::optional<Vec2> place = clearer.clear_place(spot.at, levels, std::min(widest_m / 2, kMostRoomM));
  if (!place || distance(*place, spot.at) > widest_m) {
    // Squeezing into a median is better than leaping over a lane.
    const std::optional<Vec2> tight = clearer.clear_place(spot.at, levels, kNarrowestM / 2);
    if (!place || (tight && distance(*tight, *place) > widest_m)) place = tight;
  }
  spot.in_road = !place;
  spot.at = place.value_or(spot.at);
}

/// Moves the end of a line, and drops the points that would make it double back.
void move_line_end(Polyline& line, Vec2 end) {
  const double shift_m = distance(line.back(), end);
  if (shift_m == 0) return;
  while (line.size() > 2 && distance(line[line.size() - 2], line.back()) < shift_m)
    line.erase(line.end() - 2);
  const Vec2 back = line[line.size() - 2] - line.back();
  const double taper_m = 2 + 3 * shift_m;
  if (length(back) > 2 * taper_m) line.insert(line.end() - 1, line.back() + unit(back) * taper_m);
  line.back() = end;
}

std::vector<Portion> clear_stroke(const Sketch& sketch, Stroke& stroke, Clearer& clearer) {
  if (stroke.dropped() || stroke.kind == WalkwayKind::kCrossing) return {};
  const Spot& from = sketch.spots[stroke.from];
  const Spot& to = sketch.spots[stroke.to];
  move_line_end(stroke.line, to.at);
  if (stroke.line.front() != from.at) {
    std::reverse(stroke.line.begin(), stroke.line.end());
    move_line_end(stroke.line, from.at);
    std::reverse(stroke.line.begin(), stroke.line.end());
  }
  Yielding how = {stroke.width_m, level_bit(stroke.level), {}, kUsualShiftM, from.in_road, to.in_road};
  if (stroke.beside_street()) how.away = stroke.side;
  if (stroke.kind == WalkwayKind::kCorner) {
    how.away = Side::kRight;
    how.most_shift_m = kCornerShiftM;
  }
  if (clearer.nudge(stroke.line, how)) return {};
  std::vector<Portion> portions = clearer.clear_line(stroke.line, how);
  if (portions.size() != 1 || portions[0].blocked()) return portions;
  stroke.line = std::move(portions[0].line);
  stroke.width_m = static_cast<float>(portions[0].width_m);
  return {};
}

/// Whether a line passes over a street as it was drawn, and not merely too near what was made of it.
bool passes_over_street(const Site& site, const Polyline& line, int8_t level) {
  const Network& network = site.network;
  std::vector<StreetId> streets;
  const auto add = [&](RoadId road) {
    const StreetId street = network.roads[road].street;
    if (std::find(streets.begin(), streets.end(), street) == streets.end()) streets.push_back(street);
  };
  site.hazards.near(box_of(line), level_bit(level), [&](const Bundle&, const Sweep& sweep) {
    if (sweep.road) return add(sweep.road);
    add(network.lanes[network.turns[sweep.turn].from].road);
    add(network.lanes[network.turns[sweep.turn].to].road);
  });
  return std::any_of(streets.begin(), streets.end(), [&](StreetId street) {
    Polyline drawn;
    for (const NodeId node : network.plan_nodes[network.streets[street].nodes])
      drawn.push_back(site.plan.nodes[node].at);
    return first_meet(line, drawn).has_value();
  });
}

/// Puts a blocked stretch of a footway on the nearest level that is free, if it crosses a street unjoined.
bool lift(Site& site, Stroke model, const Polyline& line, SpotId from, SpotId to, Clearer& clearer) {
  if (!model.way || site.sketch.spots[from].street_levels != 0 || site.sketch.spots[to].street_levels != 0 ||
      site.sketch.spots[from].in_road || site.sketch.spots[to].in_road ||
      !passes_over_street(site, line, model.level))
    return false;
  for (const int step : {1, -1, 2, -2}) {
    if (!clearer.clear_line(line, {model.width_m, level_bit(model.level + step)}).empty()) continue;
    model.level = static_cast<int8_t>(model.level + step);
    site.sketch.add_like(model, line, from, to);
    site.network.warnings.add(
        "footway_crosses_unjoined",
        "A footway crosses a street with no shared node, so it was put on another level there.",
        {MapObject::Type::kWay, site.plan.ways[model.way].source_id});
    return true;
  }
  return false;
}

/// Counts as blocked the scraps that lie next to a blocked portion, and joins blocked portions.
std::vector<Portion> without_scraps(std::vector<Portion> portions, double full_width_m) {
  constexpr double kScrapM = 4;
  std::vector<Portion> result;
  for (size_t k = 0; k < portions.size(); ++k) {
    Portion& portion = portions[k];
    const bool after = !result.empty() && result.back().blocked();
    const bool before = k + 1 < portions.size() && portions[k + 1].blocked();
    const bool scrap = (after && before) || ((after || before) && portion.width_m < full_width_m);
    if (scrap && length_of(portion.line) < kScrapM) portion.width_m = 0;
    if (after && portion.blocked()) {
      result.back().line.insert(result.back().line.end(), portion.line.begin() + 1, portion.line.end());
    } else {
      result.push_back(std::move(portion));
    }
  }
  return result;
}

void replace_stroke(Site& site, uint32_t index, std::vector<Portion> portions, Clearer& clearer) {
  Sketch& sketch = site.sketch;
  const Stroke whole = std::exchange(sketch.strokes[index], {});
  portions = without_scraps(std::move(portions), whole.width_m);
  SpotId from = whole.from;
  double along_m = 0;
  for (Portion& portion : portions) {
    const double length_m = length_of(portion.line);
    along_m += length_m;
    const SpotId to =
        &portion == &portions.back() ? whole.to : sketch.add_on(whole, portion.line.back(), along_m);
    if (!portion.blocked()) {
      sketch.add_like(whole, std::move(portion.line), from, to);
      sketch.strokes.back().width_m = static_cast<float>(portion.width_m);
    } else if (!lift(site, whole, portion.line, from, to, clearer)) {
      sketch.gaps.push_back({from, to, static_cast<float>(length_m), whole.level, whole.way});
    }
    from = to;
  }
}

}  // namespace

void give_way_to_vehicles(Site& site) {
  constexpr uint32_t kGrain = 512;
  Sketch& sketch = site.sketch;
  const Incidence incidence(sketch);
  // Neighbours follow each other, so that the hazards are still in the cache.
  const Table<uint64_t> order = in_curve_order(sketch, site.driver);
  site.driver.blocks(order.count(), kGrain, [&](uint32_t begin, uint32_t end) {
    Clearer clearer(site.hazards);
    for (uint32_t k = begin; k < end; ++k) {
      prefetch_after(sketch, order, k);
      const uint32_t index = index_of(order[k]);
      const Stroke& stroke = sketch.strokes[index];
      if (incidence.at(stroke.from).front() == index) settle_spot(sketch, incidence, stroke.from, clearer);
      if (stroke.to != stroke.from && incidence.at(stroke.to).front() == index)
        settle_spot(sketch, incidence, stroke.to, clearer);
    }
  });

  Table<std::vector<Portion>> portions(sketch.strokes.size());
  site.driver.blocks(order.count(), kGrain, [&](uint32_t begin, uint32_t end) {
    Clearer clearer(site.hazards);
    for (uint32_t k = begin; k < end; ++k) {
      prefetch_after(sketch, order, k);
      const uint32_t index = index_of(order[k]);
      portions[index] = clear_stroke(sketch, sketch.strokes[index], clearer);
    }
  });
  Clearer clearer(site.hazards);
  for (uint32_t k = 0; k < portions.count(); ++k)
    if (!portions[k].empty()) replace_stroke(site, k, std::move(portions[k]), clearer);

  for (const Gap& gap : sketch.gaps) {
    Spot& from = sketch.spots[gap.from];
    Spot& to = sketch.spots[gap.to];
    from.street_levels = to.street_levels = from.street_levels | to.street_levels;
    sketch.loosen(gap.from);
    sketch.loosen(gap.to);
  }
}

}  // namespace boulevard::walk
