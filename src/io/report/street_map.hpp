#pragma once

#include <string>
#include <vector>

#include "io/report/html.hpp"
#include "network/geometry/box_grid.hpp"
#include "network/geometry/polyline.hpp"
#include "plan/edits/edit.hpp"

namespace boulevard::report {

/// The streets, parks and water that lie under every map of a page. They stand in the page once, unseen.
Html backdrop(const StreetPlan& plan);

/// The box round all the lines, but for a few strays.
Box box_round(const std::vector<const Polyline*>& lines);

/// A picture of a part of the plan, over the `backdrop`. Whatever is added later lies on top.
class StreetMap {
 public:
  /// The box is widened to a shape that suits a page.
  explicit StreetMap(Box box);

  void add_line(const Polyline& line, std::string_view colour, double width_px, std::string_view tip);
  void add_square(Vec2 corner, double side_m, std::string_view colour, std::string_view tip);
  void add_dot(Vec2 at, double radius_px, std::string_view colour, std::string_view tip);
  void add_edits(const std::vector<EditRecord>& edits);
  /// It is left out if it would cover an earlier one.
  void add_label(const Polyline& beside, std::string_view text);

  const Box& box() const { return box_; }
  Html finish(std::string_view description) const;

 private:
  Box box_;
  double metres_per_px_ = 1;
  Html marks_;
  Html labels_;
  std::vector<Box> labelled_;
};

}  // namespace boulevard::report
