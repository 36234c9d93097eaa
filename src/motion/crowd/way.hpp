#pragma once

#include "base/random.hpp"
#include "motion/crowd/model.hpp"
#include "motion/crowd/view.hpp"

/// Cuts a walker's way into straight pieces, one at a time.
namespace boulevard::crowd {

/// Two people can always pass: on a narrower walkway, their shoulders hang over its edges.
inline constexpr float kLeastHalfM = 0.2F;

/// A walkway's polyline, in the direction of travel.
class Track {
 public:
  BOULEVARD_PORTABLE Track(const NetworkView& network, Traversal step)
      : walkway(network.walkways[step.walkway()]),
        line_(network.line(walkway.path)),
        backward_(step.backward()) {}

  constexpr uint32_t last_vertex() const { return line_.size() - 1; }
  constexpr Point at(uint32_t vertex) const { return point(vertex).at; }
  constexpr float along_m(uint32_t vertex) const {
    return backward_ ? line_.back().along_m - point(vertex).along_m : point(vertex).along_m;
  }
  /// Of the piece that ends at `vertex`.
  constexpr int8_t level(uint32_t vertex) const { return point(backward_ ? vertex : vertex - 1).level; }

  const Walkway& walkway;

 private:
  constexpr const PathPoint& point(uint32_t vertex) const {
    return line_[backward_ ? last_vertex() - vertex : vertex];
  }

  Span<const PathPoint> line_;
  bool backward_;
};

/// Turns a distance along a walkway's polyline into one in the direction of travel, and back.
constexpr float along_travel(const Walkway& walkway, Traversal step, float along_m) {
  return step.backward() ? walkway.path.length_m - along_m : along_m;
}

constexpr float half_width_m(const Walkway& walkway) {
  return maths::max(0.5F * walkway.path.width_m - kPersonRadiusM, kLeastHalfM);
}

/// Wanderers favour wide ways, and would rather not cross a street.
constexpr Appeal appeal_of(const Walkway& walkway) {
  return {static_cast<uint8_t>(maths::clamp(walkway.path.width_m, 1.0F, 4.0F) *
                               (walkway.crossing ? 20.0F : 50.0F))};
}

/// The step after the one numbered `serial`. A wanderer draws it, shunning ways that were just found crowded.
BOULEVARD_PORTABLE Traversal step_after(const View& view, Mind& mind, Traversal step, uint32_t serial) {
  if (mind.route.count > 0) return view.steps[mind.route.first + serial + 1];
  constexpr uint64_t kPurpose = purpose("wanderer's way on");
  const Walkway& walkway = view.network.walkways[step.walkway()];
  const WalkNode& node = view.network.walk_nodes[step.backward() ? walkway.from : walkway.to];
  Random random(view.seed, uint64_t{serial} << 32U | mind.agent.index, kPurpose);
  Traversal choice = step.reversed();
  float total = 0;
  for (const Traversal exit : view.network.walk_exits[node.exits]) {
    const Appeal appeal = view.appeals[exit.walkway()];
    const uint8_t weight = appeal.sample == view.sample ? appeal.as_sampled : appeal.when_empty;
    const auto share = static_cast<float>(exit == step.reversed() ? 0 : weight);
    total += share;
    choice.code = random.unit() * total < share ? exit.code : choice.code;
  }
  mind.drawn[(serial + 1) % 4] = choice;
  return choice;
}

/// The piece that starts at a vertex. It takes in further vertices while it stays within 0.1 m of them.
BOULEVARD_PORTABLE Piece piece_from(const View& view, const Mind& mind, Traversal step, uint32_t serial,
                                    uint32_t start) {
  constexpr float kMostSlackM2 = 0.04F;  // The path's length squared, less the chord's: (2 x 0.1 m)².
  constexpr uint32_t kMostVertices = 8;
  const Track track(view.network, step);
  const Point from = track.at(start);
  const float from_m = track.along_m(start);
  uint32_t end = start + 1;
  while (end < track.last_vertex() && end - start < kMostVertices && !track.walkway.crossing) {
    const Vec2f chord = track.at(end + 1) - from;
    if (maths::square(track.along_m(end + 1) - from_m) - dot(chord, chord) > kMostSlackM2) break;
    if (track.level(end + 1) != track.level(end)) break;
    ++end;
  }
  const Vec2f chord = track.at(end) - from;
  Piece piece = {track.at(end),
                 unit(chord),
                 length(chord),
                 half_width_m(track.walkway),
                 track.along_m(end),
                 step,
                 serial,
                 end,
                 track.walkway.crossing,
                 track.walkway.kind,
                 track.level(end),
                 end == track.last_vertex(),
                 false};
  if (serial + 1 == mind.route.count && (mind.end_m <= piece.to_m || end == track.last_vertex())) {
    const float cut_m = maths::clamp(piece.to_m - mind.end_m, 0.0F, piece.length_m);
    piece.to = piece.to + piece.direction * -cut_m;
    piece.length_m -= cut_m;
    piece.to_m -= cut_m;
    piece.last = !mind.ends_at_door;
    if (mind.ends_at_door) {
      piece.lead = Lead::kEndsRoute;
      piece.ends_step = false;
    }
  }
  return piece;
}

/// The piece that holds a place on a step.
BOULEVARD_PORTABLE Piece first_piece(const View& view, const Mind& mind, Traversal step, float along_m) {
  Piece piece = piece_from(view, mind, step, 0, 0);
  while (!piece.last && piece.lead == Lead::kNone && piece.to_m < along_m && !piece.ends_step) {
    piece = piece_from(view, mind, step, 0, piece.vertex);
  }
  return piece;
}

/// A piece of a door's path, by the place `beside.to_m` along a walkway.
BOULEVARD_PORTABLE Piece door_piece(Piece beside, Point from, Point to, Lead lead, uint32_t vertex) {
  constexpr float kWidestHalfM = 0.5F;
  beside.to = to;
  beside.direction = unit(to - from);
  beside.length_m = length(to - from);
  beside.half_m = maths::min(beside.half_m, kWidestHalfM);
  beside.vertex = vertex;
  beside.kind = WalkwayKind::kFootway;
  beside.ends_step = beside.last = false;
  beside.lead = lead;
  return beside;
}

/// The piece from the `k`-th point of the path from the door, towards `start_m` on the first step.
BOULEVARD_PORTABLE Piece piece_from_door(const View& view, const Mind& mind, Traversal step, float start_m,
                                         uint32_t k) {
  const Approach& path = view.door_paths[mind.partner].from;
  Piece first = first_piece(view, mind, step, start_m);
  const Point joint = first.to + first.direction * maths::clamp(start_m - first.to_m, -first.length_m, 0.0F);
  first.to_m = start_m;
  return door_piece(first, path.points[k], k > 0 ? path.points[k - 1] : joint, Lead::kFromDoor, k);
}

/// The piece after one that has a `lead`.
BOULEVARD_PORTABLE Piece piece_by_door(const View& view, const Mind& mind, const Piece& piece) {
  if (piece.lead != Lead::kFromDoor) {
    const Approach& path = view.door_paths[mind.partner].to;
    const uint32_t k = piece.lead == Lead::kToDoor ? piece.vertex + 1 : 0;
    Piece next = door_piece(piece, piece.to, path.points[k], Lead::kToDoor, k);
    next.last = k + 1 == path.count;
    return next;
  }
  if (piece.vertex > 0) return piece_from_door(view, mind, piece.step, piece.to_m, piece.vertex - 1);
  Piece first = first_piece(view, mind, piece.step, piece.to_m);
  first.length_m = maths::clamp(first.to_m - piece.to_m, 0.0F, first.length_m);
  return first;
}

BOULEVARD_PORTABLE Piece adjoining_piece(const View& view, Mind& mind, const Piece& piece) {
  if (piece.lead != Lead::kNone) return piece_by_door(view, mind, piece);
  if (!piece.ends_step) {
    return piece_from(view, mind, piece.step, piece.serial, piece.vertex);
  }
  return piece_from(view, mind, step_after(view, mind, piece.step, piece.serial), piece.serial + 1, 0);
}

/// The piece to walk after `piece`: one of no length after the last. A tiny one is joined to that after it,
/// because a walker sees only one piece ahead and would stumble.
BOULEVARD_PORTABLE Piece piece_after(const View& view, Mind& mind, const Piece& piece) {
  constexpr float kTinyM = 0.3F;
  constexpr int kMostJoined = 3;
  if (piece.last) {
    Piece end = piece;
    end.length_m = 0;
    return end;
  }
  Piece next = adjoining_piece(view, mind, piece);
  for (int k = 0; k < kMostJoined && next.length_m < kTinyM && !next.last && !next.crossing; ++k) {
    const Piece further = adjoining_piece(view, mind, next);
    if (further.crossing) break;
    next = further;
    next.direction = unit(next.to - piece.to);
    next.length_m = length(next.to - piece.to);
  }
  // A short piece may lie wholly within the round end of a wider one, and has that room too.
  if (!piece.crossing) next.half_m = maths::max(next.half_m, piece.half_m - next.length_m);
  return next;
}

/// A place in the frame of a piece.
struct Bearings {
  float ahead_m = 0;  ///< From the piece's end, so negative on it.
  float left_m = 0;
  float depth_m = 0;  ///< Inside its capsule; negative outside.
};

BOULEVARD_PORTABLE Bearings bearings_on(const Piece& piece, Point at) {
  const Vec2f offset = at - piece.to;
  const float ahead_m = dot(piece.direction, offset);
  const float left_m = cross(piece.direction, offset);
  const float beyond_m = ahead_m - maths::clamp(ahead_m, -piece.length_m, 0.0F);
  return {ahead_m, left_m, piece.half_m - length(Vec2f{beyond_m, left_m})};
}

BOULEVARD_PORTABLE Point place_on(const Piece& piece, float ahead_m, float left_m) {
  return piece.to + (piece.direction * ahead_m + left_of(piece.direction) * left_m);
}

}  // namespace boulevard::crowd
