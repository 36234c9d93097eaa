// Keeping a walker within its two capsules.

/// How a place lies to a capsule, in the capsule's frame.
struct Fit {
  Pair axis;
  Real cut;     ///< The way along the axis to come within the limits.
  Real beyond;  ///< From there, with `left`: the offset from the nearest point of the centre line.
  Real left;
  Real radius;
  Real half;
  Real depth;  ///< Negative outside.
};

BOULEVARD_PORTABLE Fit fit_capsule(const Rows& rows, uint32_t capsule, uint32_t i, Pair place) {
  const Real zero = 0.0F;
  const Pair axis = load_pair(rows, capsule + kAxisX, i);
  const Real far_end = load(rows.real(capsule + kFarEnd), i);
  const Real half = load(rows.real(capsule + kHalfWidth), i);
  const Real ahead = along(axis, place);
  const Real left = leftward(axis, place);
  const Real allowed =
      clamp(ahead, load(rows.real(capsule + kBackLimit), i), load(rows.real(capsule + kFrontLimit), i));
  const Real beyond =
      allowed - (capsule == kCapsule ? clamp(allowed, far_end, zero) : clamp(allowed, zero, far_end));
  const Real radius = size_of(beyond, left);
  const Real cut = allowed - ahead;
  return {axis,
          cut,
          beyond,
          left,
          radius,
          half,
          select(cut == zero, half - radius, min(half - radius, zero) - abs(cut))};
}

/// Where a capsule's fence is nearer than its wall, the fence takes its place.
BOULEVARD_PORTABLE Fit fit_fence(const Rows& rows, uint32_t capsule, uint32_t i, Pair place, const Fit& fit) {
  const Pair inward = load_pair(rows, capsule + kFenceX, i);
  const Real depth = along(inward, place) - load(rows.real(capsule + kFence), i);
  const Mask nearer = depth < fit.depth;
  return {fit.axis,
          fit.cut,
          select(nearer, -along(fit.axis, inward), fit.beyond),
          select(nearer, -leftward(fit.axis, inward), fit.left),
          select(nearer, Real(1.0F), fit.radius),
          select(nearer, 1.0F + depth, fit.half),
          select(nearer, depth, fit.depth)};
}

/// Ends a tick: moves a walker from the place in `column` by `shift`, and then back onto the nearer of its
/// two capsules, whose wall repels it.
BOULEVARD_PORTABLE void land(const Rows& rows, uint32_t n, uint32_t column, Pair shift, Pair velocity) {
  const uint32_t i = row_at(n);
  const Real zero = 0.0F;
  const Pair place = added(between(rows, kJointX, column, i), shift, 1.0F);
  Fit first = fit_capsule(rows, kCapsule, i, place);
  Fit second = fit_capsule(rows, kNextCapsule, i, place);
  if (any(has(load(rows.whole(kTraits), i), kFenced))) {
    first = fit_fence(rows, kCapsule, i, place, first);
    second = fit_fence(rows, kNextCapsule, i, place, second);
  }
  const Mask in_second = second.depth > first.depth;
  const Pair axis = choose(in_second, second.axis, first.axis);
  const Real radius = select(in_second, second.radius, first.radius);
  const Pair inward =
      scaled(choose(in_second, {second.beyond, second.left}, {first.beyond, first.left}), -1.0F / radius);
  const Real depth = max(first.depth, second.depth);
  if (any(depth < zero)) {
    const Real cut = select(in_second, second.cut, first.cut);
    const Real excess = max(radius - select(in_second, second.half, first.half), zero);
    // Coming in from a round end must not take it past a limit again.
    const Real ahead = along(axis, place);
    const Real back = select(in_second, load(rows.real(kNextCapsule + uint32_t{kBackLimit}), i),
                             load(rows.real(kCapsule + uint32_t{kBackLimit}), i));
    const Real front = select(in_second, load(rows.real(kNextCapsule + uint32_t{kFrontLimit}), i),
                              load(rows.real(kCapsule + uint32_t{kFrontLimit}), i));
    const Pair way_in =
        from_frame(axis, clamp(ahead + cut + inward.x * excess, back, front) - ahead, inward.y * excess);
    shift = choose(depth < zero, added(shift, way_in, 1.0F), shift);
  }
  const Int x = load(rows.whole(column), i) + in_steps(shift.x);
  const Int y = load(rows.whole(column + 1), i) + in_steps(shift.y);
  store(rows.whole(kPlaceX), i, x);
  store(rows.whole(kPlaceY), i, y);

  const Pair normal = from_frame(axis, inward.x, inward.y);
  const Real stopped = select(depth > zero, zero, max(-along(normal, velocity), zero));
  velocity = added(velocity, normal,
                   stopped + kWallRepulsionMS2 * kTickS * rough_exp(max(depth, zero) * (-1 / kWallRangeM)));
  store_pair(rows, kVelocityX, i, velocity);
  if (rows.trail_places == nullptr) return;
  store(rows.trail_places, trail_at(n), x);
  store(rows.trail_places + kBlockRows, trail_at(n), y);
  store(rows.trail_velocities, trail_at(n), velocity.x);
  store(rows.trail_velocities + kBlockRows, trail_at(n), velocity.y);
}
