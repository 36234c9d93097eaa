#include "network/streets/find_conflicts.hpp"

#include <algorithm>
#include <utility>

#include "network/agents.hpp"

namespace boulevard::streets {
namespace {

/// Bodies are narrowed by this on each side: mirrors and rounded corners do not fill the rectangle.
constexpr double kBodyMarginM = 0.15;
constexpr double kLongestStepM = 1.25;
constexpr float kCapsuleErrorM = 0.1F;

}  // namespace

void ConflictFinder::add_turn(const Polyline& line, Vec2 in, Vec2 out) {
  if (sweeps_.empty()) origin_ = line.front();
  const double length_m = length_of(line);
  const uint32_t count = (static_cast<uint32_t>(length_m / kLongestStepM + 1) / kBatch + 1) * kBatch;
  const double step_m = length_m / (count - 1);
  const auto relative = [this](Vec2 at) {
    return Vec2f{static_cast<float>(at.x - origin_.x), static_cast<float>(at.y - origin_.y)};
  };
  lead_ = std::min(64U, static_cast<uint32_t>(kLargestLorry.length_m / 2 / step_m) + 2);
  samples_.clear();
  for (uint32_t k = lead_; k > 0; --k) samples_.push_back(relative(line.front() - in * (k * step_m)));
  size_t piece = 0;
  double piece_from_m = 0;
  double piece_m = distance(line[0], line[1]);
  for (uint32_t k = 0; k < count; ++k) {
    while (piece + 2 < line.size() && k * step_m > piece_from_m + piece_m) {
      piece_from_m += piece_m;
      ++piece;
      piece_m = distance(line[piece], line[piece + 1]);
    }
    samples_.push_back(
        relative(lerp(line[piece], line[piece + 1], (k * step_m - piece_from_m) / std::max(piece_m, 1e-6))));
  }
  for (uint32_t k = 1; k <= lead_; ++k) samples_.push_back(relative(line.back() + out * (k * step_m)));
  const Band van = add_band(step_m, count, kLargestVan.length_m, kLargestVan.width_m);
  sweeps_.push_back({van, add_band(step_m, count, kLargestLorry.length_m, kLargestLorry.width_m), step_m});
}

ConflictFinder::Band ConflictFinder::add_band(double step_m, uint32_t count, double length_m,
                                              double width_m) {
  const double half_steps = std::min(length_m / 2 / step_m, lead_ - 1.0);
  const auto whole = static_cast<uint32_t>(half_steps);
  const auto part = static_cast<float>(half_steps - whole);
  const auto reach_m = static_cast<float>(2 * half_steps * step_m);
  Band band = {{discs_.count(), count / kBatch}, {capsules_.count(), 0}, {}};
  discs_.resize(discs_.size() + band.discs.count);
  float widest_m = 0;
  for (uint32_t k = 0; k < count; ++k) {
    const uint32_t at = lead_ + k;
    const Vec2f rear = lerp(samples_[at - whole], samples_[at - whole - 1], part);
    const Vec2f front = lerp(samples_[at + whole], samples_[at + whole + 1], part);
    const Vec2f inwards = lerp(rear, front, 0.5F) - samples_[at];
    // Where the chord is shorter than the body, the ends stick out beyond the line.
    const float overhang_m = std::max(0.0F, reach_m - distance(rear, front)) / 4;
    const Vec2f centre = samples_[at] + inwards / 2.0F;
    Discs& discs = discs_[band.discs.first + k / kBatch];
    discs.x[k % kBatch] = centre.x;
    discs.y[k % kBatch] = centre.y;
    discs.radius[k % kBatch] = static_cast<float>(width_m / 2 - kBodyMarginM) + length(inwards) / 2 +
                               overhang_m * overhang_m / (overhang_m + 0.3F);
    widest_m = std::max(widest_m, discs.radius[k % kBatch]);
    band.box.add({centre.x, centre.y});
  }
  band.box = band.box.grown(widest_m);
  add_capsules(band.discs, count);
  band.capsules.count = capsules_.count() - band.capsules.first;
  return band;
}

/// Each capsule stands for as many discs in a row as lie along one line and are about as large.
void ConflictFinder::add_capsules(const Range& discs, uint32_t count) {
  const auto centre = [&](uint32_t k) {
    return Vec2f{discs_[discs.first + k / kBatch].x[k % kBatch],
                 discs_[discs.first + k / kBatch].y[k % kBatch]};
  };
  const auto radius = [&](uint32_t k) { return discs_[discs.first + k / kBatch].radius[k % kBatch]; };
  for (uint32_t from = 0, to = 1; from + 1 < count; from = to++) {
    float least = std::min(radius(from), radius(to));
    float most = std::max(radius(from), radius(to));
    for (; to + 1 < count; ++to) {
      const Vec2f span = centre(to + 1) - centre(from);
      const float aside = std::max(std::fabs(cross(span, centre((from + to + 1) / 2) - centre(from))),
                                   std::fabs(cross(span, centre(to) - centre(from))));
      const float next = radius(to + 1);
      if (aside * aside > kCapsuleErrorM * kCapsuleErrorM * dot(span, span) ||
          std::max(most, next) - std::min(least, next) > 2 * kCapsuleErrorM)
        break;
      least = std::min(least, next);
      most = std::max(most, next);
    }
    const Vec2f span = centre(to) - centre(from);
    capsules_.push_back({centre(from), span, 1 / std::max(dot(span, span), 1e-6F), most});
  }
}

ConflictFinder::Touch ConflictFinder::touch(const Band& band, const Band& other) const {
  Touch found;
  for (uint32_t batch = 0; batch < band.discs.count; ++batch) {
    const Discs& discs = discs_[band.discs.first + batch];
    std::array<float, kBatch> gap;  // Below zero where they touch.
    gap.fill(1);
    for (const Capsule& capsule : capsules_[other.capsules]) {
      for (uint32_t k = 0; k < kBatch; ++k) {
        const float x = discs.x[k] - capsule.from.x;
        const float y = discs.y[k] - capsule.from.y;
        const float ahead = (x * capsule.span.x + y * capsule.span.y) * capsule.per_length2;
        const float t = (std::fabs(ahead) - std::fabs(ahead - 1) + 1) / 2;  // Clamped without a branch.
        const float dx = x - t * capsule.span.x;
        const float dy = y - t * capsule.span.y;
        const float reach = discs.radius[k] + capsule.radius;
        const float excess = dx * dx + dy * dy - reach * reach;
        gap[k] = excess < gap[k] ? excess : gap[k];
      }
    }
    for (uint32_t k = 0; k < kBatch; ++k) {
      if (gap[k] >= 0) continue;
      found.first = std::min(found.first, batch * kBatch + k);
      found.last = batch * kBatch + k;
    }
  }
  return found;
}

void ConflictFinder::compare(Span<const Turn> turns, uint32_t a, uint32_t b, uint32_t first) {
  if (!sweeps_[a].lorry.box.meets(sweeps_[b].lorry.box)) return;
  const Touch on_a = touch(sweeps_[a].lorry, sweeps_[b].lorry);
  if (on_a.first == kNoIndex) return;
  const Touch on_b = touch(sweeps_[b].lorry, sweeps_[a].lorry);
  if (on_b.first == kNoIndex) return;
  const ConflictKind kind = turns[a].from == turns[b].from ? ConflictKind::kPart
                            : turns[a].to == turns[b].to   ? ConflictKind::kMerge
                                                           : ConflictKind::kCross;
  const bool long_only =
      kind == ConflictKind::kCross && touch(sweeps_[a].van, sweeps_[b].van).first == kNoIndex;
  const auto along_m = [&](uint32_t turn, double steps) {
    return maths::clamp(static_cast<float>(steps * sweeps_[turn].step_m), 0.0F, turns[turn].path.length_m);
  };
  const Conflict conflict = {TurnId(first + b),
                             along_m(a, on_a.first - 0.5),
                             along_m(a, on_a.last + 0.5),
                             along_m(b, on_b.first - 0.5),
                             along_m(b, on_b.last + 0.5),
                             kind,
                             long_only};
  found_.push_back({a, conflict});
  found_.push_back({b,
                    {TurnId(first + a), conflict.other_enter_m, conflict.other_leave_m, conflict.enter_m,
                     conflict.leave_m, kind, long_only}});
}

void ConflictFinder::finish(Span<Turn> turns, uint32_t first, Table<Conflict>& conflicts) {
  for (uint32_t a = 0; a < turns.size(); ++a) {
    for (uint32_t b = a + 1; b < turns.size(); ++b) compare(turns, a, b, first);
  }
  // They were found in the order of the other turn, which a counting sort keeps.
  for (const Found& found : found_) ++turns[found.turn].conflicts.count;
  uint32_t next = conflicts.count();
  for (Turn& turn : turns) {
    turn.conflicts.first = next;
    next += std::exchange(turn.conflicts.count, 0);
  }
  conflicts.resize(next);
  for (const Found& found : found_) {
    Range& range = turns[found.turn].conflicts;
    conflicts[range.first + range.count++] = found.conflict;
  }
  discs_.clear();
  capsules_.clear();
  sweeps_.clear();
  found_.clear();
}

}  // namespace boulevard::streets
