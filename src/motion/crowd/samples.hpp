#pragma once

#include "base/driver.hpp"
#include "motion/crowd/jam.hpp"

/// Head counts and densities by walkway. A walkway is cut into equal stretches, and its peak density is that
/// of the fullest.
namespace boulevard::crowd {

/// In a smaller area, two friends would count as a crowd.
inline constexpr float kSampleAreaM2 = 10.0F;

inline constexpr uint32_t kJamValues = 8192;

constexpr float sample_width_m(const Walkway& walkway) {
  return 2 * (half_width_m(walkway) + kPersonRadiusM);
}

constexpr uint32_t stretches_of(const Walkway& walkway) {
  const float length_m = maths::max(kSampleAreaM2 / sample_width_m(walkway), 3.0F);
  return maths::max(static_cast<uint32_t>(walkway.path.length_m / length_m), 1U);
}

/// By slot. Empty ones sort to the end.
BOULEVARD_PORTABLE void key_by_stretch(const View& view, uint32_t i) {
  constexpr uint32_t kAhead = 16;
  if (i + 2 * kAhead < view.minds.size()) {
    prefetch_lines<2>(&view.minds[i + 2 * kAhead]);
    const Traversal step = view.minds[i + kAhead].piece.step;
    if (step) prefetch(view.network.walkways[step.walkway()].path);
  }
  const Body& body = view.bodies[i];
  view.words[i] = keyed(view.network.walkways.size(), 0);
  if (!body.on_street) return;
  const Mind& mind = view.minds[i];
  const Piece& piece = mind.piece;
  const Walkway& walkway = view.network.walkways[piece.step.walkway()];
  const float along_m =
      along_travel(walkway, piece.step, piece.to_m + dot(piece.direction, body.at - piece.to));
  const auto stretches = static_cast<float>(stretches_of(walkway));
  float stretch = along_m / maths::max(walkway.path.length_m, 0.01F) * stretches;
  // Someone who cuts across a square may be far short of its line, and so in no stretch of it.
  constexpr float kMostStretches = 1e5F;
  const bool on_the_line = piece.kind != WalkwayKind::kSquare;
  stretch = on_the_line ? maths::clamp(stretch, 0.0F, stretches - 1)
                        : maths::clamp(stretch, -kMostStretches, kMostStretches) + kMostStretches;
  const uint32_t jam_beats = mind.jam_beats >= kBadJamBeats ? mind.jam_here_beats : 0;
  view.words[i] = keyed(piece.step.walkway().index, static_cast<uint32_t>(stretch) * kJamValues + jam_beats);
}

/// By sorted word.
BOULEVARD_PORTABLE void flag_first_on_walkway(const View& view, uint32_t i) {
  view.flags[i] = i == 0 || key_of(view.words[i]) != key_of(view.words[i - 1]) ? 1 : 0;
}

/// By walkway that has people on it.
BOULEVARD_PORTABLE void sample_walkway(const View& view, uint32_t k) {
  const uint32_t first = view.picked[k];
  const uint32_t end = k + 1 < view.picked.size() ? view.picked[k + 1] : view.words.size();
  uint32_t most = 0;
  uint32_t run = 0;
  uint32_t jam_beats = 0;
  for (uint32_t i = first; i < end; ++i) {
    run = i > first && view.words[i] / kJamValues == view.words[i - 1] / kJamValues ? run + 1 : 1;
    jam_beats = maths::max(jam_beats, index_of(view.words[i]) % kJamValues);
    most = maths::max(most, run);
  }
  const WalkwayId id(key_of(view.words[first]));
  const Walkway& walkway = view.network.walkways[id];
  const float width_m = sample_width_m(walkway);
  // People on a walkway shorter than it is wide stand in its round ends too.
  const float length_m = maths::max(walkway.path.length_m / static_cast<float>(stretches_of(walkway)),
                                    stretches_of(walkway) == 1 ? width_m : 0);
  const float density_m2 = static_cast<float>(most) / maths::max(width_m * length_m, kSampleAreaM2);
  view.samples[k] = {id, end - first, density_m2, static_cast<float>(jam_beats) * kBeatS};
  if (view.appeals.empty()) return;
  constexpr float kHalvingM2 = 0.6F;  // At this density a wanderer is half as likely to pick the way.
  Appeal& appeal = view.appeals[id];
  appeal.as_sampled = static_cast<uint8_t>(
      std::ceil(static_cast<float>(appeal.when_empty) / (1 + maths::square(density_m2 / kHalvingM2))));
  appeal.sample = view.sample;
}

}  // namespace boulevard::crowd
