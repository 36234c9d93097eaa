#pragma once

#include <vector>

#include "network/tracks/rail_graph.hpp"

namespace boulevard::tracks {

/// A place on an alignment. They lie a few metres apart.
struct Sample {
  Vec2 at;
  Vec2 direction;
  TrackTraits traits;
};

/// One step of a way through a `RailGraph`: to a joint along a piece, or to a joint or sample by new track.
struct Stride {
  uint32_t sample = 0;  ///< That it is abreast of.
  uint32_t joint = kNoIndex;
  uint32_t piece = kNoIndex;
};

/// The place on an alignment nearest to a point, from one sample's neighbours.
Vec2 abreast_of(Span<const Sample> samples, uint32_t sample, Vec2 point);

/// The way along the samples that best keeps to the streets and tracks that they lie in or beside, and seldom
/// changes between those and new track. It starts at the joint `start`, if that is not `kNoIndex`.
std::vector<Stride> find_company(const StreetPlan& plan, const RailGraph& graph, Span<const Sample> samples,
                                 uint32_t start);

}  // namespace boulevard::tracks
