#include "network/walkways/joinery.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace boulevard::walk {

Joinery::Joinery(Sketch& sketch) : sketch_(sketch) {
  std::erase_if(sketch.strokes, [](const Stroke& stroke) { return stroke.dropped(); });
  first_strokes_ = sketch.strokes.count();
  std::vector<Box> boxes;
  boxes.reserve(sketch.strokes.size());
  joints_.reserve(sketch.strokes.size() * 9 / 4);
  arcs_.reserve(sketch.strokes.size() * 3);
  for (const Stroke& stroke : sketch.strokes) {
    if (boxes.size() + 8 < first_strokes_) prefetch_lines<2>((&stroke + 8)->line.data());
    const double length_m = length_of(stroke.line);
    boxes.push_back(box_of(stroke.line));
    joints_.push_back({stroke.from, 0, joints_.count() + 1});
    joints_.push_back({stroke.to, length_m});
    connect(stroke.from, stroke.to, length_m, level_bit(stroke.level));
  }
  grid_ = BoxGrid(std::move(boxes), 48);
}

template <class Visit>
void Joinery::for_each_joint(uint32_t stroke, const Visit& visit) const {
  for (uint32_t k = 2 * stroke; k != kNoIndex; k = joints_[k].next) visit(joints_[k]);
}

void Joinery::connect(SpotId a, SpotId b, double length_m, Levels levels) {
  if (first_arc_.size() < sketch_.spots.size()) {
    first_arc_.resize(sketch_.spots.size(), kNoIndex);
    levels_.resize(sketch_.spots.size());
  }
  for (int way = 0; way < 2; ++way, std::swap(a, b)) {
    arcs_.push_back({b, static_cast<float>(length_m), first_arc_[a]});
    first_arc_[a] = arcs_.count() - 1;
    levels_[a] |= levels;
  }
}

void Joinery::connect_last() {
  const Stroke& stroke = sketch_.strokes.back();
  connect(stroke.from, stroke.to, length_of(stroke.line), level_bit(stroke.level));
}

const std::vector<Landing>& Joinery::landings(Vec2 from, Levels levels, double reach_m, bool drawn_only) {
  constexpr double kSnapM = 2;
  landings_.clear();
  grid_.near(box_of(from, from).grown(reach_m), [&](uint32_t k) {
    const Stroke& stroke = sketch_.strokes[k];
    if ((level_bit(stroke.level) & levels) == 0 || (drawn_only && !stroke.way)) return;
    const Nearest nearest = nearest_on(stroke.line, from);
    if (nearest.distance_m > reach_m + kSamePlaceM) return;
    Landing landing = {k, nearest.at, nearest.along_m, 0, {}};
    double snap_m = stroke.kind == WalkwayKind::kCrossing ? kFarM : kSnapM;
    for_each_joint(k, [&](const Joint& joint) {
      if (std::fabs(joint.along_m - nearest.along_m) >= snap_m) return;
      snap_m = std::fabs(joint.along_m - nearest.along_m);
      landing = {k, sketch_.spots[joint.spot].at, joint.along_m, 0, joint.spot};
    });
    landing.distance_m = distance(from, landing.at);
    if (landing.distance_m <= reach_m) landings_.push_back(landing);
  });
  std::sort(landings_.begin(), landings_.end(), [](const Landing& a, const Landing& b) {
    return std::pair(a.distance_m, a.stroke) < std::pair(b.distance_m, b.stroke);
  });
  return landings_;
}

SpotId Joinery::spot_for(const Landing& landing) {
  if (landing.spot) return landing.spot;
  const Stroke& stroke = sketch_.strokes[landing.stroke];
  const SpotId spot = sketch_.add_on(stroke, landing.at, landing.along_m);
  Joint before = joints_[2 * landing.stroke];
  Joint after = joints_[2 * landing.stroke + 1];
  for_each_joint(landing.stroke, [&](const Joint& joint) {
    if (joint.along_m <= landing.along_m && joint.along_m > before.along_m) before = joint;
    if (joint.along_m > landing.along_m && joint.along_m < after.along_m) after = joint;
  });
  connect(before.spot, spot, landing.along_m - before.along_m, level_bit(stroke.level));
  connect(spot, after.spot, after.along_m - landing.along_m, level_bit(stroke.level));
  joints_.push_back({spot, landing.along_m, joints_[2 * landing.stroke + 1].next});
  joints_[2 * landing.stroke + 1].next = joints_.count() - 1;
  return spot;
}

void Joinery::explore(SpotId from, double most_m, SpotId goal) {
  for (const SpotId spot : reached_) walks_m_[spot] = kFarM;
  walks_m_.resize(sketch_.spots.size(), kFarM);
  walks_m_[from] = 0;
  reached_.assign(1, from);
  frontier_.assign(1, {0.0F, from.index});
  while (!frontier_.empty()) {
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater());
    const auto [so_far_m, spot] = frontier_.back();
    frontier_.pop_back();
    if (spot == goal.index) return;
    if (so_far_m > walks_m_[spot]) continue;
    for (uint32_t k = first_arc_[spot]; k != kNoIndex; k = arcs_[k].next) {
      const Arc& arc = arcs_[k];
      const float further_m = so_far_m + arc.length_m;
      if (further_m > most_m || further_m >= walks_m_[arc.to]) continue;
      walks_m_[arc.to] = further_m;
      reached_.push_back(arc.to);
      frontier_.emplace_back(further_m, arc.to.index);
      std::push_heap(frontier_.begin(), frontier_.end(), std::greater());
    }
  }
}

double Joinery::walk_m(const Landing& to) const {
  double least_m = kFarM;
  for_each_joint(to.stroke, [&](const Joint& joint) {
    least_m = std::min(least_m, walk_m(joint.spot) + std::fabs(joint.along_m - to.along_m));
  });
  return least_m;
}

uint32_t Joinery::degree(SpotId spot) const {
  uint32_t count = 0;
  for (uint32_t k = first_arc_[spot]; k != kNoIndex; k = arcs_[k].next) ++count;
  return count;
}

void Joinery::finish() {
  std::vector<Joint> joints;
  for (uint32_t k = 0; k < first_strokes_; ++k) {
    if (joints_[2 * k + 1].next == kNoIndex) continue;
    joints.clear();
    for_each_joint(k, [&](const Joint& joint) { joints.push_back(joint); });
    std::stable_sort(joints.begin(), joints.end(),
                     [](const Joint& a, const Joint& b) { return a.along_m < b.along_m; });
    const Stroke whole = std::exchange(sketch_.strokes[k], {});
    for (size_t i = 1; i < joints.size(); ++i)
      sketch_.add_like(whole, cut(whole.line, joints[i - 1].along_m, joints[i].along_m), joints[i - 1].spot,
                       joints[i].spot);
  }
}

}  // namespace boulevard::walk
