#include <algorithm>

#include "network/tracks/find_company.hpp"

namespace boulevard::tracks {
namespace {

constexpr double kSameRailsWithinM = 1;

std::vector<Sample> samples_along(const Alignment& alignment) {
  const double step_m = alignment.tram ? 4 : 8;
  std::vector<Sample> samples;
  double next_m = 0;
  for (size_t k = 1; k < alignment.points.size(); ++k) {
    const TrackPoint& from = alignment.points[k - 1];
    const Vec2 span = alignment.points[k].at - from.at;
    for (; next_m < length(span); next_m += step_m)
      samples.push_back({from.at + unit(span) * next_m, unit(span), from.traits});
    next_m -= length(span);
  }
  return samples;
}

/// The end of the samples from `first` on that can be added at once: short of where they come back to
/// themselves, as a loop does, since there they must find their own earlier track.
uint32_t end_of_batch(const std::vector<Sample>& samples, uint32_t first) {
  constexpr uint32_t kApart = 20;
  constexpr uint32_t kShortOf = 8;
  PlaceIndex passed;
  for (uint32_t k = first + kApart; k < samples.size(); ++k) {
    passed.add(samples[k - kApart].at, k - kApart);
    bool returns = false;
    passed.near(samples[k].at, [&](uint32_t earlier) {
      returns = returns || distance(samples[earlier].at, samples[k].at) < PlaceIndex::kReachM;
    });
    if (returns) return k - kShortOf;
  }
  return static_cast<uint32_t>(samples.size());
}

/// Follows a way that `find_company` found, using what is there and laying the rest.
class TrackLayer {
 public:
  TrackLayer(const Alignment& alignment, Span<const Sample> samples, RailGraph& graph)
      : alignment_(alignment), samples_(samples), graph_(graph) {}

  /// Returns the joint that it ends at.
  uint32_t follow(const std::vector<Stride>& strides, bool from_edge) {
    std::vector<uint32_t> alone;
    for (const Stride& stride : strides) {
      if (stride.joint == kNoIndex) {
        alone.push_back(stride.sample);
      } else if (stride.piece == kNoIndex) {
        lay(alone, stride.joint, from_edge);
        alone.clear();
        go_to(stride.joint, samples_[stride.sample].traits, from_edge);
      } else {
        share(stride);
      }
    }
    lay(alone, kNoIndex, from_edge);
    return last_;
  }

 private:
  void count_runs(Piece& piece) const {
    piece.runs += alignment_.runs;
    piece.busy_s_per_m += alignment_.runs * alignment_.seconds_per_m;
  }

  void go_to(uint32_t joint, const TrackTraits& traits, bool from_edge) {
    if (last_ == kNoIndex) graph_.joints[joint].map_edge = graph_.joints[joint].map_edge || from_edge;
    if (last_ != kNoIndex && last_ != joint) {
      Piece& piece = graph_.add_piece(last_, joint);
      piece.traits = traits;
      piece.used[0] = true;
      count_runs(piece);
    }
    last_ = joint;
  }

  /// Whether a sample is far enough beyond a joint, or short of it, for the track to ease across between
  /// them.
  bool is_clear_of(const Sample& sample, uint32_t joint, double sign) const {
    const Vec2 off = sample.at - graph_.joints[joint].at;
    const double lead = alignment_.tram ? 2.5 : 10;
    return length(off) > lead * PlaceIndex::kReachM ||
           sign * dot(off, sample.direction) >
               2 + std::min(lead * std::fabs(cross(off, sample.direction)), 5 * lead);
  }

  void lay(const std::vector<uint32_t>& alone, uint32_t towards, bool from_edge) {
    size_t first = 0;
    size_t end = alone.size();
    while (last_ != kNoIndex && first < end && !is_clear_of(samples_[alone[first]], last_, 1)) ++first;
    while (towards != kNoIndex && first < end && !is_clear_of(samples_[alone[end - 1]], towards, -1)) --end;
    for (size_t k = first; k < end; ++k)
      go_to(graph_.add_joint(samples_[alone[k]].at), samples_[alone[k > 0 ? k - 1 : 0]].traits, from_edge);
  }

  void share(const Stride& stride) {
    Piece& piece = graph_.pieces[stride.piece];
    const size_t side = piece.joints[1] == stride.joint ? 0 : 1;
    const Vec2 from = graph_.joints[piece.joints[0]].at;
    const Vec2 to = graph_.joints[piece.joints[1]].at;
    const Vec2 middle = lerp(from, to, 0.5);
    count_runs(piece);
    last_ = stride.joint;
    if (piece.used[side]) return;
    piece.used[side] = true;
    piece.left_m[side] = cross(unit(to - from), abreast_of(samples_, stride.sample, middle) - middle);
    if (piece.street) return;
    piece.single = std::fabs(piece.left_m[side]) < kSameRailsWithinM && !piece.traits.double_track;
    for (const uint32_t joint : piece.joints)
      graph_.joints[joint].shift = left_of(unit(to - from)) * (piece.left_m[side] / 2);
  }

  const Alignment& alignment_;
  Span<const Sample> samples_;
  RailGraph& graph_;
  uint32_t last_ = kNoIndex;
};

}  // namespace

void add_alignment(const StreetPlan& plan, const Alignment& alignment, RailGraph& graph) {
  const std::vector<Sample> samples = samples_along(alignment);
  uint32_t joint = kNoIndex;
  for (uint32_t first = 0; first + 1 < samples.size();) {
    const uint32_t end = end_of_batch(samples, first);
    const Span<const Sample> batch = {&samples[first], end - first};
    joint = TrackLayer(alignment, batch, graph)
                .follow(find_company(plan, graph, batch, joint), alignment.enters && first == 0);
    first = end - 1;
  }
  if (joint != kNoIndex && alignment.leaves) graph.joints[joint].map_edge = true;
}

}  // namespace boulevard::tracks
