#include "io/report/charts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "io/report/amounts.hpp"

namespace boulevard::report {
namespace {

constexpr double kChartWidth = 420;
constexpr double kChartHeight = 220;
constexpr double kChartLeft = 48;
constexpr double kChartRight = kChartWidth - 20;
constexpr double kChartTop = 8;
constexpr double kChartBottom = kChartHeight - 24;

double band_of(const ChartPoint& point) { return std::isfinite(point.margin) ? point.margin : 0; }

/// Takes times and values to the picture.
struct Axes {
  double first_s = 0;
  double last_s = 0;
  double time_step_s = 0;
  double top = 0;
  double step = 0;

  double x(double time_s) const {
    return kChartLeft + (kChartRight - kChartLeft) * (time_s - first_s) / (last_s - first_s);
  }
  double y(double value) const {
    return kChartBottom - (kChartBottom - kChartTop) * std::clamp(value / top, 0.0, 1.0);
  }
};

std::optional<Axes> axes_for(const std::vector<Series>& all) {
  constexpr std::array kTimeStepsH = {0.25, 0.5, 1.0, 2.0, 4.0, 6.0, 12.0, 24.0, 168.0, 1680.0};
  constexpr double kMostLabels = 6;
  Axes axes = {1e30, -1e30};
  for (const Series& series : all) {
    for (const ChartPoint& point : series.points) {
      axes.first_s = std::min(axes.first_s, point.time_s);
      axes.last_s = std::max(axes.last_s, point.time_s);
      axes.top = std::max(axes.top, point.value + std::min(band_of(point), point.value));
    }
  }
  if (axes.top <= 0) return std::nullopt;
  axes.step = round_step(axes.top / 5);
  axes.top = std::ceil(axes.top / axes.step) * axes.step;
  const double least_h = (axes.last_s - axes.first_s) / 3600 / kMostLabels;
  axes.time_step_s = 3600 * *std::lower_bound(kTimeStepsH.begin(), kTimeStepsH.end() - 1, least_h);
  axes.first_s = std::floor(axes.first_s / axes.time_step_s) * axes.time_step_s;
  axes.last_s = (std::floor(axes.last_s / axes.time_step_s) + 1) * axes.time_step_s;
  return axes;
}

Html grid_of(const Axes& axes) {
  constexpr double kDayS = 86'400;
  Html grid;
  for (int k = 0; k <= std::lround(axes.top / axes.step); ++k) {
    const double y = axes.y(k * axes.step);
    grid +=
        html(R"(<path d="M{} {:.1f}H{}" stroke="{}"/><text x="{}" y="{:.1f}" text-anchor="end">{}</text>)",
             kChartLeft, y, kChartRight, k == 0 ? "#8a929a" : "#e6e9ec", kChartLeft - 6, y + 4,
             rounded(k * axes.step));
  }
  for (int k = 0; k <= std::lround((axes.last_s - axes.first_s) / axes.time_step_s); ++k) {
    const double time_s = axes.first_s + k * axes.time_step_s;
    const std::string label = axes.time_step_s < kDayS ? clock_time(std::fmod(time_s, kDayS))
                                                       : "day " + rounded(time_s / kDayS + 1);
    grid += html(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", axes.x(time_s),
                 kChartHeight - 6, label);
  }
  return grid;
}

Html marks_of(const Series& series, const Axes& axes) {
  constexpr size_t kMostDots = 40;
  std::string line;
  std::string upper;
  std::string lower;
  Html dots;
  for (const ChartPoint& point : series.points) {
    const double x = axes.x(point.time_s);
    line += fmt::format("{:.1f},{:.1f} ", x, axes.y(point.value));
    upper += fmt::format("{:.1f},{:.1f} ", x, axes.y(point.value + band_of(point)));
    lower.insert(0, fmt::format("{:.1f},{:.1f} ", x, axes.y(point.value - band_of(point))));
    if (series.points.size() > kMostDots) continue;
    dots += html(R"(<circle cx="{:.1f}" cy="{:.1f}" r="2.5"><title>{}: {}</title></circle>)", x,
                 axes.y(point.value), series.key.label, rounded(point.value));
  }
  return html(R"(<g fill="{0}"><polygon points="{1}{2}" opacity=".18"/>)"
              R"(<polyline points="{3}" fill="none" stroke="{0}" stroke-width="2"/>{4}</g>)",
              series.key.colour, upper, lower, line, dots);
}

}  // namespace

double round_step(double least) {
  const double power = std::pow(10.0, std::floor(std::log10(least)));
  for (const double times : {1.0, 2.0, 5.0}) {
    if (times * power >= least) return times * power;
  }
  return 10 * power;
}

Html key_of_colours(const std::vector<KeyEntry>& entries) {
  Html key;
  for (const KeyEntry& entry : entries)
    key += html(R"(<span><i style="background:{}"></i>{}</span>)", entry.colour, entry.label);
  return html("<div class=\"key\">{}</div>\n", key);
}

Html time_chart(std::string_view title, const std::vector<Series>& series) {
  const std::optional<Axes> axes = axes_for(series);
  if (!axes) return {};
  Html marks;
  std::vector<KeyEntry> key;
  for (const Series& one : series) {
    if (one.points.empty()) continue;
    marks += marks_of(one, *axes);
    key.push_back(one.key);
  }
  return html(
      "<figure><h3>{0}</h3>\n<svg viewBox=\"0 0 {1} {2}\" role=\"img\" aria-label=\"{0}\" font-size=\"12\" "
      "fill=\"#565f68\">{3}{4}</svg>\n{5}</figure>\n",
      title, kChartWidth, kChartHeight, grid_of(*axes), marks, key_of_colours(key));
}

Html share_bars(const std::vector<KeyEntry>& key, const std::vector<ShareBar>& bars) {
  constexpr double kWidth = 840;
  constexpr double kLabelWidth = 170;
  constexpr double kRow = 38;
  constexpr double kLeastLabelled = 0.05;
  Html marks;
  double y = 0;
  for (const ShareBar& bar : bars) {
    const double total = std::accumulate(bar.amounts.begin(), bar.amounts.end(), 0.0);
    if (total <= 0) continue;
    marks += html(R"(<text x="0" y="{}">{}</text>)", y + 20, bar.label);
    double x = kLabelWidth;
    for (size_t k = 0; k < key.size(); ++k) {
      const double share = bar.amounts[k] / total;
      const double width = share * (kWidth - kLabelWidth);
      marks +=
          html(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="30" fill="{}"><title>{}: {}</title></rect>)",
               x, y, width, key[k].colour, key[k].label, percent(share));
      if (share >= kLeastLabelled) {
        marks += html(R"(<text x="{:.1f}" y="{}" text-anchor="middle" fill="{}">{}</text>)", x + width / 2,
                      y + 20, k == 0 || k + 1 == key.size() ? "#fff" : "#1c2126", percent(share));
      }
      x += width;
    }
    y += kRow;
  }
  if (y == 0) return {};
  return html(
      "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Shares of trips\" font-size=\"14\">{}</svg>\n{}",
      kWidth, y, marks, key_of_colours(key));
}

}  // namespace boulevard::report
