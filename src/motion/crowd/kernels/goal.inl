// Which way a walker wants to go and how fast, and when it has come to the end of a piece.

/// A place in the frame of one of a walker's two pieces.
struct Course {
  Pair axis;
  Real length;
  Real half;
  Real ahead;  ///< From the piece's end, so negative on it.
  Real left;
  Real depth;  ///< Inside its capsule; negative outside.
};

/// `place` is measured from the joint, which lies `joint` before the end of the piece.
BOULEVARD_PORTABLE Course course_on(Pair axis, Real length, Real half, Pair place, Real joint) {
  const Real ahead = along(axis, place) - joint;
  const Real left = leftward(axis, place);
  return {axis, length, half, ahead, left, half - size_of(ahead - clamp(ahead, -length, Real(0.0F)), left)};
}

struct Situation {
  Pair place;  ///< From the joint.
  Course here;
  Course there;
};

BOULEVARD_PORTABLE Situation situation_of(const Rows& rows, uint32_t i) {
  const Pair place = between(rows, kJointX, kPlaceX, i);
  const Real next_length = load(rows.real(kNextCapsule + uint32_t{kFarEnd}), i);
  return {place,
          course_on(load_pair(rows, kCapsule, i), -load(rows.real(kCapsule + uint32_t{kFarEnd}), i),
                    load(rows.real(kCapsule + uint32_t{kHalfWidth}), i), place, 0.0F),
          course_on(load_pair(rows, kNextCapsule, i), next_length,
                    load(rows.real(kNextCapsule + uint32_t{kHalfWidth}), i), place, next_length)};
}

/// A walker moves on once it is on the next piece's surface and about level with the joint. It never has to
/// reach a point, which is how people come to circle one.
BOULEVARD_PORTABLE Mask is_on_next_piece(const Situation& now) {
  constexpr float kToleranceM = 0.02F;
  constexpr float kTurnBackM = 0.7F;
  const Course& here = now.here;
  const Course& there = now.there;
  // A tiny, narrow piece is too small a mark to hit between two beats.
  const Real tolerance = select(there.length < 0.5F && there.half < 0.5F, Real(0.25F), Real(kToleranceM));
  const Mask on_it = here.ahead >= -max(here.half, there.half) - 0.5F && there.depth >= -tolerance;
  // While it is deeper in its own piece and goes straight on, it keeps that room until the next one's mouth.
  const Real turn = along(here.axis, there.axis);
  const Mask turned_back = turn < -kSquareTurn && here.ahead > -kTurnBackM;
  const Mask turned = abs(turn) <= kSquareTurn && along(added(here.axis, there.axis, 1.0F), now.place) > 0.0F;
  return on_it &&
         (there.depth >= here.depth - kToleranceM || there.ahead > -kSeeBeyondM || turned_back || turned);
}

struct Aim {
  Pair direction;  ///< Of any length.
  Real speed;
  Real straight;
};

/// Past the joint: along the next piece, or from beside it to its mouth in the round end of this one.
BOULEVARD_PORTABLE Aim aim_along_next(const Situation& now, Real pace) {
  const Real zero = 0.0F;
  const Course& there = now.there;
  const Mask beside = there.depth < zero;
  const Real room = there.half - 0.05F;
  const Real mouth = sqrt(max(now.here.half * now.here.half - there.half * there.half, zero));
  // Two who aimed past the mouth from either side would lean on its walls and hold each other off.
  const Real to_mouth = max(mouth - (there.length + there.ahead), zero) + 0.1F;
  const Real onward = min(-there.ahead, select(beside, to_mouth, Real(0.5F)));
  const Real inward = clamp(there.left, -room, room) - there.left +
                      select(beside, select(there.left < zero, Real(0.1F), Real(-0.1F)), zero);
  return {from_frame(there.axis, onward, inward), select(beside, min(pace, 0.5F + abs(there.ahead)), pace),
          zero};
}

/// Heads for a place across the joint that is on both pieces, so a straight line to it stays on the surface.
/// The next piece's direction is blended in on the way, but never enough to lead away from that place.
BOULEVARD_PORTABLE Aim aim_at_joint(const Situation& now, Real pace, Int traits, Real liked_line) {
  constexpr float kMostBlend = 0.8F;
  constexpr float kCutCornerM = 0.5F;
  constexpr float kChangeLineM = 12.0F;  // Someone alone drifts to their liked line over this or more.
  constexpr float kSlightBend = 0.99F;   // The cosine of half of 16 degrees.
  const Real zero = 0.0F;
  const Course& here = now.here;
  const Course& there = now.there;
  const Pair sum = added(here.axis, there.axis, 1.0F);
  const Real cos_half = 0.5F * size_of(sum.x, sum.y);
  const Real per_cos = 1.0F / cos_half;
  const Real half = min(here.half, there.half);
  const Mask drifts = has(traits, kDrifts);
  const Real liked = liked_line * (half - min(Real(kShyOfWallM), 0.35F * half));
  const Real left =
      here.left + (liked - here.left) * select(drifts, within_one(here.ahead * (-1 / kChangeLineM)), zero);
  // It must be a place at which `is_on_next_piece` holds, so in a hairpin it is square to this piece.
  const Pair across =
      to_left(choose(along(here.axis, there.axis) < -kSquareTurn, here.axis, scaled(sum, 0.5F * per_cos)));
  // Momentum carries people wide of a sharp bend, so they aim inside their line.
  const Real inside = select(leftward(here.axis, there.axis) > zero, Real(kCutCornerM), Real(-kCutCornerM)) *
                      min(2.0F - 2.0F * cos_half * cos_half, Real(1.0F)) * min(half, Real(1.0F));
  const Real offset = clamp(left * min(per_cos, Real(1 / 0.7F)) + inside, 0.05F - half, half - 0.05F);
  const Pair to_joint = added(scaled(across, offset), now.place, -1.0F);
  const Real distance = size_of(to_joint.x, to_joint.y);
  const Pair direction = choose(distance < 0.01F, there.axis, scaled(to_joint, 1.0F / distance));

  const Real turn = kTurnAheadS * pace;
  // Someone alone takes a slight bend as it comes.
  const Mask slight = drifts && !has(traits, kCrossingNext) && cos_half > kSlightBend &&
                      there.length > turn && there.half > here.half - 0.1F;
  const Mask turns = !slight && distance <= turn;
  // A sharp turn into a narrow way is taken slowly, or it would be overshot.
  const Real careful = 0.5F + there.half + distance + 2.0F * max(along(direction, there.axis), zero);
  const Real straight =
      distance - select(slight, pace * (kBeatS / 2), max(turn, here.half + there.half + 0.5F));
  return {added(direction, there.axis, select(turns, kMostBlend * (1.0F - distance / turn), zero)),
          select(turns, min(pace, careful), pace), straight};
}

/// By row. Sets the goal and the walls that the way alone gives.
BOULEVARD_PORTABLE void take_aim(const Rows& rows, uint32_t n) {
  constexpr float kNoLimitM = 1e6F;
  constexpr float kGainPerM = 0.7F;
  constexpr float kMostSlope = 0.45F;
  const uint32_t i = row_at(n);
  const Real zero = 0.0F;
  const Situation now = situation_of(rows, i);
  const Course& here = now.here;
  const Course& there = now.there;
  const Int traits = load(rows.whole(kTraits), i);
  const Real pace = load(rows.real(kPace), i);

  const Mask last = has(traits, kOnLastPiece);
  const Mask past = !last && here.ahead > -max(here.half, there.half) - 0.5F &&
                    along(here.axis, there.axis) >= -kSquareTurn && there.ahead > -there.length &&
                    along(added(here.axis, there.axis, 1.0F), now.place) > zero;
  Aim aim = aim_at_joint(now, pace, traits, load(rows.real(kLikedLine), i));
  if (any(past)) {
    const Aim onward = aim_along_next(now, pace);
    aim = {choose(past, onward.direction, aim.direction), select(past, onward.speed, aim.speed),
           select(past, zero, aim.straight)};
  }
  aim = {choose(last, here.axis, unit_of(aim.direction)), select(last, pace, aim.speed),
         select(last, -here.ahead - kArrivalM, aim.straight)};

  // The line that it must hold, if there is one. Near the joint, getting onto the next piece comes first.
  const Mask astray = here.depth < -0.05F && abs(here.left) > here.half;
  const Mask by_wall = has(traits, kShunsWalls) && here.half > 2 * kShyOfWallM && here.ahead < -2.0F &&
                       abs(here.left) > here.half - kShyOfWallM / 2;
  const Mask told = has(traits, kHoldsLine);
  const Mask holds = astray || told || by_wall;
  const Real off_wall = select(here.left < zero, kShyOfWallM - here.half, here.half - kShyOfWallM);
  const Real line = select(astray, zero, select(told, load(rows.real(kHeldLine), i), off_wall));
  const Real slope =
      clamp((line - here.left) * kGainPerM, Real(-kMostSlope), Real(kMostSlope)) * within_one(-here.ahead);
  store_pair(rows, kWishX, i, unit_of(added(aim.direction, to_left(here.axis), select(holds, slope, zero))));
  store(rows.real(kWishSpeed), i, aim.speed);
  store(rows.real(kStraight), i, select(holds, zero, aim.straight));
  store(rows.real(kStandOff), i, kStandOffM);
  store(rows.whole(kCruiseBeats), i, 0);
  store(rows.whole(kStartX), i, load(rows.whole(kPlaceX), i));
  store(rows.whole(kStartY), i, load(rows.whole(kPlaceY), i));

  // No wall moves past a walker, which would make it jump. It follows one who has left the surface back to
  // it.
  const Mask outside = max(here.depth, there.depth) < -kWallClosingM;
  store(rows.real(kCapsule + uint32_t{kHalfWidth}), i,
        select(outside, here.half - here.depth - kWallClosingM, here.half));
  store(rows.whole(kOutcome), i, bit_if(outside, kEventful));
  for (const uint32_t capsule : {kCapsule, kNextCapsule}) {
    store(rows.real(capsule + kBackLimit), i, -kNoLimitM);
    store(rows.real(capsule + kFrontLimit), i, kNoLimitM);
    store(rows.real(capsule + kFence), i, -kNoLimitM);
    store_pair(rows, capsule + kFenceX, i, {zero, zero});
  }
}

/// By row, for those who are alone. One who is up to speed goes straight on for as many beats as it can.
BOULEVARD_PORTABLE void start_cruise(const Rows& rows, uint32_t n) {
  constexpr float kSettledMS = 0.2F;
  const uint32_t i = row_at(n);
  const Real speed = load(rows.real(kWishSpeed), i);
  const Pair wanted = scaled(load_pair(rows, kWishX, i), speed);
  const Pair velocity = load_pair(rows, kVelocityX, i);
  const Pair error = added(wanted, velocity, -1.0F);
  const Real beats = clamp(load(rows.real(kStraight), i) / max(speed * kBeatS, Real(0.01F)) - 0.5F,
                           Real(0.0F), Real(255.0F));
  const Mask cruises = along(error, error) <= kSettledMS * kSettledMS && beats >= 1.0F;
  store(rows.whole(kCruiseBeats), i, select(cruises, to_int(beats), Int(0)));
  store_pair(rows, kVelocityX, i, choose(cruises, wanted, velocity));
}

/// By row, after the last tick of the beat.
BOULEVARD_PORTABLE void sum_up(const Rows& rows, uint32_t n) {
  constexpr float kStuckBelowMS = 0.15F;
  constexpr float kCrawlMS = 0.35F;
  constexpr float kCrowdedM = 0.9F;
  const uint32_t i = row_at(n);
  const Situation now = situation_of(rows, i);
  const Pair wish = load_pair(rows, kWishX, i);
  const Real speed = load(rows.real(kWishSpeed), i);
  const Real spacing = load(rows.real(kSpacing), i);
  // The distance is the chord, so that being jostled adds none.
  const Pair moved = between(rows, kStartX, kPlaceX, i);
  const Real distance = size_of(moved.x, moved.y);
  const Mask queued = load(rows.real(kStandOff), i) > kStandOffM;
  const Mask eventful = has(load(rows.whole(kOutcome), i), kEventful) ||
                        now.there.length - now.here.ahead < kArrivalM ||
                        (is_on_next_piece(now) && !has(load(rows.whole(kTraits), i), kOnLastPiece));
  const Mask nowhere = speed > 0.4F && !queued && along(wish, moved) < kStuckBelowMS * kBeatS;
  store(rows.whole(kOutcome), i,
        bit_if(eventful, kEventful) + bit_if(nowhere, kGotNowhere) + bit_if(queued, kQueued) +
            bit_if(spacing < kCrowdedM && distance < kCrawlMS * kBeatS, kJammed) +
            bit_if(spacing < kTightM, kSqueezed));
  store(rows.real(kAhead), i, now.here.ahead);
  store(rows.whole(kMovedMm), i, to_int(distance * 1000.0F + 0.5F));
  store(rows.whole(kStrideMm), i, to_int(speed * (kBeatS * 1000) + 0.5F));
  store(rows.whole(kFacingX), i, to_int(wish.x * 127.0F));
  store(rows.whole(kFacingY), i, to_int(wish.y * 127.0F));
  const Mask cruises = load(rows.whole(kCruiseBeats), i) > 0;
  store_pair(rows, kVelocityX, i, choose(cruises, scaled(wish, speed), load_pair(rows, kVelocityX, i)));
}
