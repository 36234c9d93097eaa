#include "io/report/street_map.hpp"

#include <algorithm>
#include <cmath>

#include "io/report/amounts.hpp"
#include "io/report/charts.hpp"

namespace boulevard::report {
namespace {

constexpr double kMapWidthPx = 860;
constexpr double kLabelPx = 12;

/// In whole metres, with north up.
std::string path_data(const Polyline& line, double tolerance_m) {
  std::string data;
  int64_t x = 0;
  int64_t y = 0;
  for (const Vec2 point : simplify(line, tolerance_m)) {
    const int64_t next_x = std::llround(point.x);
    const int64_t next_y = -std::llround(point.y);
    data += fmt::format("{}{} {}", data.empty() ? 'M' : 'l', next_x - x, next_y - y);
    x = next_x;
    y = next_y;
  }
  return data;
}

}  // namespace

Html backdrop(const StreetPlan& plan) {
  constexpr double kToleranceM = 1.5;
  std::string parks;
  std::string water;
  for (const Area& area : plan.areas) {
    if (area.kind == AreaKind::kSquare) continue;
    std::string& data = area.kind == AreaKind::kWater ? water : parks;
    data += path_data(area.shape.outer, kToleranceM) + "z";
    for (const Polyline& hole : area.shape.holes) data += path_data(hole, kToleranceM) + "z";
  }
  std::string main_roads;
  std::string streets;
  Polyline line;
  for (const PlanWay& way : plan.ways) {
    if (way.way_class > WayClass::kPedestrian) continue;
    line.clear();
    for (const NodeId node : way.nodes) line.push_back(plan.nodes[node].at);
    (way.way_class <= WayClass::kTertiary ? main_roads : streets) += path_data(line, kToleranceM);
  }
  return html(
      R"(<svg class="map" style="position:absolute;width:0;height:0;border:0" aria-hidden="true"><defs><g id="city">)"
      R"(<path d="{}" fill="#e6efdf"/><path d="{}" fill="#dfe9f0"/>)"
      R"(<g fill="none"><path d="{}" stroke="#d3d6d8" stroke-width=".8" vector-effect="non-scaling-stroke"/>)"
      R"(<path d="{}" stroke="#bfc4c8" stroke-width="1.4" vector-effect="non-scaling-stroke"/></g></g></defs></svg>)"
      "\n",
      Html{parks}, Html{water}, Html{streets}, Html{main_roads});
}

Box box_round(const std::vector<const Polyline*>& lines) {
  constexpr size_t kOneStrayIn = 200;
  Box box;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    std::vector<double> ends;
    for (const Polyline* line : lines) ends.insert(ends.end(), {line->front().*axis, line->back().*axis});
    if (ends.empty()) return {{0, 0}, {0, 0}};
    std::sort(ends.begin(), ends.end());
    box.low.*axis = ends[ends.size() / kOneStrayIn];
    box.high.*axis = ends[ends.size() - 1 - ends.size() / kOneStrayIn];
  }
  return box;
}

StreetMap::StreetMap(Box box) {
  constexpr double kLeastWidthM = 400;
  constexpr double kTallest = 0.85;
  constexpr double kFlattest = 0.5;
  const Vec2 centre = lerp(box.low, box.high, 0.5);
  Vec2 size = (box.high - box.low) * 1.08;
  size.x = std::max({size.x, size.y / kTallest, kLeastWidthM});
  size.y = std::max(size.y, size.x * kFlattest);
  box_ = {centre - size / 2.0, centre + size / 2.0};
  metres_per_px_ = size.x / kMapWidthPx;
}

void StreetMap::add_line(const Polyline& line, std::string_view colour, double width_px,
                         std::string_view tip) {
  if (!box_of(line).meets(box_)) return;
  marks_ += html(R"(<path d="{}" stroke="{}" stroke-width="{:.1f}">{}</path>)",
                 Html{path_data(line, std::max(1.0, metres_per_px_ / 2))}, colour, width_px,
                 tip.empty() ? Html() : html("<title>{}</title>", tip));
}

void StreetMap::add_square(Vec2 corner, double side_m, std::string_view colour, std::string_view tip) {
  marks_ += html(R"(<rect x="{0:.0f}" y="{1:.0f}" width="{2:.0f}" height="{2:.0f}" fill="{3}" opacity=".7">)"
                 "<title>{4}</title></rect>",
                 corner.x, -corner.y - side_m, side_m, colour, tip);
}

void StreetMap::add_dot(Vec2 at, double radius_px, std::string_view colour, std::string_view tip) {
  marks_ +=
      html(R"(<circle cx="{:.0f}" cy="{:.0f}" r="{:.1f}" fill="{}" opacity=".6"><title>{}</title></circle>)",
           at.x, -at.y, radius_px * metres_per_px_, colour, tip);
}

void StreetMap::add_edits(const std::vector<EditRecord>& edits) {
  for (const EditRecord& edit : edits) {
    for (const Polyline& line : edit.lines) {
      if (line.size() > 1) {
        add_line(line, "#000", 2, edit.description);
      } else if (!line.empty()) {
        add_dot(line[0], 6, "#000", edit.description);
      }
    }
  }
}

void StreetMap::add_label(const Polyline& beside, std::string_view text) {
  constexpr double kLetterWidth = 0.56;
  const double height_m = kLabelPx * metres_per_px_;
  const double width_m = height_m * kLetterWidth * static_cast<double>(text.size());
  const Vec2 at = place_along(beside, length_of(beside) / 2).at;
  if (!box_of(at, at).meets(box_.grown(-2 * height_m))) return;
  const double west =
      at.x + height_m + width_m < box_.high.x ? at.x + height_m / 2 : at.x - height_m / 2 - width_m;
  const Box covered = {{west, at.y - height_m * 0.7}, {west + width_m, at.y + height_m * 0.7}};
  if (std::any_of(labelled_.begin(), labelled_.end(), [&](const Box& other) { return other.meets(covered); }))
    return;
  labelled_.push_back(covered);
  labels_ += html(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", west, height_m * 0.35 - at.y, text);
}

Html StreetMap::finish(std::string_view description) const {
  const Vec2 size = box_.high - box_.low;
  const double height_m = kLabelPx * metres_per_px_;
  const double bar_m = round_step(size.x / 12);
  const Vec2 bar = {box_.low.x + height_m, -box_.low.y - height_m};
  return html(
      R"(<svg class="map" viewBox="{:.0f} {:.0f} {:.0f} {:.0f}" role="img" aria-label="{}"><use href="#city"/>)"
      R"(<g fill="none">{}</g><path d="M{:.0f} {:.0f}h{:.0f}" stroke="#1c2126" stroke-width="2"/>)"
      R"(<g font-size="{:.1f}" stroke-width="{:.1f}" fill="#1c2126">{}<text x="{:.0f}" y="{:.0f}">{}</text></g></svg>)"
      "\n",
      box_.low.x, -box_.high.y, size.x, size.y, description, marks_, bar.x, bar.y, bar_m, height_m,
      height_m / 4, labels_, bar.x, bar.y - height_m / 2, amount(bar_m, Unit::kMetres));
}

}  // namespace boulevard::report
