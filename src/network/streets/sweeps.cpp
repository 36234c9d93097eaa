#include "network/streets/sweeps.hpp"

#include <algorithm>
#include <bit>

namespace boulevard::streets {
namespace {

/// Bodies are narrowed by this on each side: mirrors and rounded corners do not fill the rectangle.
constexpr double kBodyMarginM = 0.15;
constexpr double kLongestStepM = 1.4;
constexpr float kCapsuleErrorM = 0.12F;

}  // namespace

void Sweeps::Bounds::add(Vec2f centre, float radius) {
  low = {maths::min(low.x, centre.x - radius), maths::min(low.y, centre.y - radius)};
  high = {maths::max(high.x, centre.x + radius), maths::max(high.y, centre.y + radius)};
}

bool Sweeps::Bounds::meets(const Bounds& other) const {
  // One comparison, since which of four would fail cannot be predicted.
  return maths::max(maths::max(low.x - other.high.x, other.low.x - high.x),
                    maths::max(low.y - other.high.y, other.low.y - high.y)) < 0;
}

void Sweeps::clear() {
  discs_.clear();
  capsules_.clear();
  sweeps_.clear();
}

void Sweeps::add_turn(const Polyline& line, Vec2 in, Vec2 out) {
  if (sweeps_.empty()) origin_ = line.front();
  const double length_m = std::max(length_of(line), 0.01);
  const uint32_t count = (static_cast<uint32_t>(length_m / kLongestStepM + 1) / kBatch + 1) * kBatch;
  const double step_m = length_m / (count - 1);
  sample_line(line, in, out, count, step_m);
  const Band van = add_band(count, step_m, kLargestVan);
  sweeps_.push_back({van, add_band(count, step_m, kLargestLorry), step_m});
}

void Sweeps::sample_line(const Polyline& line, Vec2 in, Vec2 out, uint32_t count, double step_m) {
  const auto add = [this](Vec2 at) {
    samples_.push_back({static_cast<float>(at.x - origin_.x), static_cast<float>(at.y - origin_.y)});
  };
  lead_ = std::min(32U, static_cast<uint32_t>(kLargestLorry.length_m / 2 / step_m) + 2);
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

Sweeps::Band Sweeps::add_band(uint32_t count, double step_m, BodySize body) {
  const double half_steps = std::min(body.length_m / 2 / step_m, lead_ - 1.0);
  const auto whole = static_cast<uint32_t>(half_steps);
  const auto part = static_cast<float>(half_steps - whole);
  const auto reach_m = static_cast<float>(2 * half_steps * step_m);
  const auto half_width_m = static_cast<float>(body.width_m / 2 - kBodyMarginM);
  Band band = {{discs_.count(), count / kBatch}, {capsules_.count(), 0}, {}};
  for (const Vec2f* at = &samples_[lead_]; at != &samples_[lead_ + count];) {
    Discs discs = {};
    for (uint32_t k = 0; k < kBatch; ++k, ++at) {
      const Vec2f rear = lerp(*(at - whole), *(at - whole - 1), part);
      const Vec2f front = lerp(*(at + whole), *(at + whole + 1), part);
      const Vec2f bulge = ((rear + front) * 0.5F - *at) * 0.5F;
      // Where the chord is shorter than the body, the ends stick out beyond the line.
      const float overhang_m = std::fabs(reach_m - distance(rear, front)) * 0.25F;
      discs.x[k] = at->x + bulge.x;
      discs.y[k] = at->y + bulge.y;
      discs.radius[k] = half_width_m + length(bulge) + overhang_m * overhang_m / (overhang_m + 0.3F);
    }
    for (uint32_t k = 0; k < kBatch; ++k) discs.bounds.add({discs.x[k], discs.y[k]}, discs.radius[k]);
    band.bounds.add(discs.bounds.low, 0);
    band.bounds.add(discs.bounds.high, 0);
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
    float least = maths::min(radius(from), radius(to));
    float most = maths::max(radius(from), radius(to));
    for (; to + 1 < count; ++to) {
      const Vec2f span = centre(to + 1) - start;
      const float aside = maths::max(std::fabs(cross(span, centre((from + to + 1) / 2) - start)),
                                     std::fabs(cross(span, centre(to) - start)));
      const float next = radius(to + 1);
      if (aside * aside > kCapsuleErrorM * kCapsuleErrorM * dot(span, span) ||
          maths::max(most, next) - maths::min(least, next) > 2 * kCapsuleErrorM)
        break;
      least = maths::min(least, next);
      most = maths::max(most, next);
    }
    const Vec2f span = centre(to) - start;
    Capsule capsule = {start, span, 1 / maths::max(dot(span, span), 1e-6F), most, {}};
    capsule.bounds.add(start, most);
    capsule.bounds.add(start + span, most);
    capsules_.push_back(capsule);
  }
}

uint32_t Sweeps::touching(const Discs& discs, const Band& band) const {
  if (!discs.bounds.meets(band.bounds)) return 0;
  std::array<float, kBatch> least = {};  // Below zero where they touch.
  for (const Capsule& capsule : capsules_[band.capsules]) {
    // With few capsules, testing them all costs less than guessing wrong.
    if (band.capsules.count > 4 && !discs.bounds.meets(capsule.bounds)) continue;
    for (uint32_t k = 0; k < kBatch; ++k) {
      const float x = discs.x[k] - capsule.from.x;
      const float y = discs.y[k] - capsule.from.y;
      const float ahead = (x * capsule.span.x + y * capsule.span.y) * capsule.per_length2;
      const float t =
          (std::fabs(ahead) - std::fabs(ahead - 1) + 1) / 2;  // Clamped to [0, 1] without a branch.
      const float dx = x - t * capsule.span.x;
      const float dy = y - t * capsule.span.y;
      const float reach = discs.radius[k] + capsule.radius;
      least[k] = maths::min(least[k], dx * dx + dy * dy - reach * reach);
    }
  }
  uint32_t bits = 0;
  for (uint32_t k = 0; k < kBatch; ++k) bits |= static_cast<uint32_t>(least[k] < 0) << k;
  return bits;
}

std::optional<Stretch> Sweeps::touch(const Band& own, const Band& band, double step_m) const {
  if (!own.bounds.meets(band.bounds)) return std::nullopt;
  const Span<const Discs> discs = discs_[own.discs];
  uint32_t first = 0;
  uint32_t first_bits = touching(discs[0], band);
  while (first_bits == 0 && ++first < discs.size()) first_bits = touching(discs[first], band);
  if (first_bits == 0) return std::nullopt;
  uint32_t last = discs.size();
  uint32_t last_bits = 0;
  while (last_bits == 0) last_bits = --last == first ? first_bits : touching(discs[last], band);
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
