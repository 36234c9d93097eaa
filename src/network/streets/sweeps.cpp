#include "network/streets/sweeps.hpp"

#include <algorithm>
#include <bit>

namespace boulevard::streets {
namespace {

/// Bodies are narrowed by this on each side: mirrors and rounded corners do not fill the rectangle.
constexpr double kBodyMarginM = 0.15;
constexpr double kLongestStepM = 1.4;
constexpr float kCapsuleErrorM = 0.12F;
/// On a curve, the ends of a bus swing out by this share of the distance by which its middle cuts in.
constexpr float kBusSwingShare =
    kBusBody.length_m * kBusBody.length_m / (kLargestLorry.length_m * kLargestLorry.length_m) - 1;

}  // namespace

void Sweeps::clear() {
  discs_.clear();
  capsules_.clear();
  sweeps_.clear();
}

void Sweeps::add_turn(const Polyline& line, Vec2 in, Vec2 out, Modes modes) {
  if (sweeps_.empty()) origin_ = line.front();
  const double length_m = std::max(length_of(line), 0.01);
  const uint32_t count = (static_cast<uint32_t>(length_m / kLongestStepM + 1) / kBatch + 1) * kBatch;
  const double step_m = length_m / (count - 1);
  const BodySize largest = (modes & kTrain) != 0 ? kTrainSection : kLargestLorry;
  sample_line(line, in, out, count, step_m, largest);
  const Band van = add_band(count, step_m, kLargestVan);
  sweeps_.push_back(
      {van, add_band(count, step_m, largest, (modes & kBus) != 0 ? kBusSwingShare : 0), step_m});
}

void Sweeps::sample_line(const Polyline& line, Vec2 in, Vec2 out, uint32_t count, double step_m,
                         BodySize body) {
  const auto add = [this](Vec2 at) {
    samples_.push_back({static_cast<float>(at.x - origin_.x), static_cast<float>(at.y - origin_.y)});
  };
  lead_ = std::min(32U, static_cast<uint32_t>(body.length_m / 2 / step_m) + 2);
  samples_.clear();
  for (uint32_t k = lead_; k > 0; --k) add(line.front() - in * (k * step_m));
  double from_m = 0;
  for (size_t piece = 1, k = 0; piece < line.size(); ++piece) {
    const double piece_m = distance(line[piece - 1], line[piece]);
    const Vec2 direction = (line[piece] - line[piece - 1]) * (1 / std::max(piece_m, 1e-6));
    for (; k < count && (piece + 1 == line.size() || static_cast<double>(k) * step_m <= from_m + piece_m);
         ++k) {
      add(line[piece - 1] + direction * (static_cast<double>(k) * step_m - from_m));
    }
    from_m += piece_m;
  }
  for (uint32_t k = 1; k <= lead_; ++k) add(line.back() + out * (k * step_m));
}

Sweeps::Band Sweeps::add_band(uint32_t count, double step_m, BodySize body, float swing_share) {
  const double half_steps = std::min(body.length_m / 2 / step_m, lead_ - 1.0);
  const auto whole = static_cast<uint32_t>(half_steps);
  const auto part = static_cast<float>(half_steps - whole);
  const auto reach_m = static_cast<float>(2 * half_steps * step_m);
  const auto half_width_m = static_cast<float>(body.width_m / 2 - kBodyMarginM);
  Band band = {{discs_.count(), count / kBatch}, {capsules_.count(), 0}, {}};
  const auto four_from = [](const Vec2f* at) {
    return FourVec{Four{at[0].x, at[1].x, at[2].x, at[3].x}, Four{at[0].y, at[1].y, at[2].y, at[3].y}};
  };
  const auto between = [&](const Vec2f* a, const Vec2f* b) {
    return four_from(a) + (four_from(b) - four_from(a)) * four(part);
  };
  for (const Vec2f* at = &samples_[lead_]; at != &samples_[lead_ + count]; at += kBatch) {
    Discs discs = {};
    const FourVec middle = four_from(at);
    const FourVec rear = between(at - whole, at - whole - 1);
    const FourVec front = between(at + whole, at + whole + 1);
    const FourVec bulge = ((rear + front) * four(0.5) - middle) * four(0.5);
    // Where the chord is shorter than the body, the ends stick out beyond the line.
    const Four lack_m = reach_m - roots(dot(front - rear, front - rear));
    const Four overhang_m = most(lack_m, -lack_m) * 0.25F;
    discs.x = middle.x + bulge.x * (1 - swing_share);
    discs.y = middle.y + bulge.y * (1 - swing_share);
    discs.radius = half_width_m + roots(dot(bulge, bulge)) * (1 + swing_share) +
                   overhang_m * overhang_m / (overhang_m + 0.3F);
    const Four west = discs.x - discs.radius;
    const Four south = discs.y - discs.radius;
    const Four east = -discs.x - discs.radius;
    const Four north = -discs.y - discs.radius;
    for (uint32_t k = 0; k < kBatch; ++k) discs.bounds.add({Four{west[k], south[k], east[k], north[k]}});
    band.bounds.add(discs.bounds);
    discs_.push_back(discs);
  }
  add_capsules(band.discs.first, count);
  band.capsules.count = capsules_.count() - band.capsules.first;
  return band;
}

/// Each capsule stands for as many discs in a row as lie along one line and are about as large.
void Sweeps::add_capsules(uint32_t first_batch, uint32_t count) {
  const Discs* discs = &discs_[first_batch];
  const auto centre = [discs](uint32_t k) {
    return Vec2f{discs[k / kBatch].x[k % kBatch], discs[k / kBatch].y[k % kBatch]};
  };
  const auto radius = [discs](uint32_t k) { return discs[k / kBatch].radius[k % kBatch]; };
  for (uint32_t from = 0, to = 1; from + 1 < count; from = to++) {
    const Vec2f start = centre(from);
    float narrowest = maths::min(radius(from), radius(to));
    float widest = maths::max(radius(from), radius(to));
    for (; to + 1 < count; ++to) {
      const Vec2f span = centre(to + 1) - start;
      const float aside = maths::max(std::fabs(cross(span, centre((from + to + 1) / 2) - start)),
                                     std::fabs(cross(span, centre(to) - start)));
      const float next = radius(to + 1);
      if (aside * aside > kCapsuleErrorM * kCapsuleErrorM * dot(span, span) ||
          maths::max(widest, next) - maths::min(narrowest, next) > 2 * kCapsuleErrorM)
        break;
      narrowest = maths::min(narrowest, next);
      widest = maths::max(widest, next);
    }
    const Vec2f span = centre(to) - start;
    const Vec2f end = start + span;
    const Bounds bounds = {
        least(Four{start.x, start.y, -start.x, -start.y}, Four{end.x, end.y, -end.x, -end.y}) - widest};
    capsules_.push_back({bounds, start, span, 1 / maths::max(dot(span, span), 1e-6F), widest});
  }
}

uint32_t Sweeps::touching(const Discs& discs, Span<const Capsule> capsules) {
  FourFlags touch = {};
  const auto near = [&](uint32_t k) { return capsules[k].bounds.meets(discs.bounds); };
  sift(0, capsules.size(), near, [&](uint32_t k) {
    const Capsule& capsule = capsules[k];
    const Four east = discs.x - capsule.from.x;
    const Four north = discs.y - capsule.from.y;
    const Four t =
        least(most((east * capsule.span.x + north * capsule.span.y) * capsule.per_length2, Four{}), four(1));
    const Four dx = east - t * capsule.span.x;
    const Four dy = north - t * capsule.span.y;
    const Four reach = discs.radius + capsule.radius;
    touch |= dx * dx + dy * dy < reach * reach;
  });
  return set_lanes(touch);
}

std::optional<Stretch> Sweeps::touch(const Band& own, const Band& band, double step_m) const {
  if (!own.bounds.meets(band.bounds)) return std::nullopt;
  const Span<const Discs> discs = discs_[own.discs];
  const Span<const Capsule> capsules = capsules_[band.capsules];
  // Only the batches from the first to the last within the other's bounds can touch it.
  uint32_t first = discs.size();
  uint32_t end = 0;
  for (uint32_t k = 0; k < discs.size(); ++k) {
    const uint32_t near = 0 - static_cast<uint32_t>(discs[k].bounds.meets(band.bounds));
    first = maths::min(first, k | ~near);
    end = maths::max(end, (k + 1) & near);
  }
  uint32_t first_bits = 0;
  for (; first < end; ++first) {
    first_bits = touching(discs[first], capsules);
    if (first_bits != 0) break;
  }
  if (first_bits == 0) return std::nullopt;
  uint32_t last = end;
  uint32_t last_bits = 0;
  while (last_bits == 0) last_bits = --last == first ? first_bits : touching(discs[last], capsules);
  return Stretch{(first * kBatch + std::countr_zero(first_bits) - 0.5) * step_m,
                 (last * kBatch + 31 - std::countl_zero(last_bits) + 0.5) * step_m};
}

std::optional<Stretch> Sweeps::lorries_touch(uint32_t turn, uint32_t other) const {
  return touch(sweeps_[turn].lorry, sweeps_[other].lorry, sweeps_[turn].step_m);
}

std::optional<Stretch> Sweeps::vans_touch(uint32_t turn, uint32_t other) const {
  return touch(sweeps_[turn].van, sweeps_[other].van, sweeps_[turn].step_m);
}

}  // namespace boulevard::streets
