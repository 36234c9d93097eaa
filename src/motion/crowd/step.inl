// The crowd's kernels: see motion/simd/scalar.hpp.

struct Pair {
  Real x;
  Real y;
};

BOULEVARD_PORTABLE Pair load_pair(const crowd::Rows& rows, uint32_t column, uint32_t i) {
  return {load(rows.real(column), i), load(rows.real(column + 1), i)};
}
BOULEVARD_PORTABLE Pair gather_pair(const crowd::Rows& rows, uint32_t column, Int row) {
  return {gather(rows.real(column), row), gather(rows.real(column + 1), row)};
}
BOULEVARD_PORTABLE void store_pair(const crowd::Rows& rows, uint32_t column, uint32_t i, Pair value) {
  store(rows.real(column), i, value.x);
  store(rows.real(column + 1), i, value.y);
}
BOULEVARD_PORTABLE Real along(Pair direction, Pair a) { return direction.x * a.x + direction.y * a.y; }
BOULEVARD_PORTABLE Real leftward(Pair direction, Pair a) { return direction.x * a.y - direction.y * a.x; }
BOULEVARD_PORTABLE Pair from_frame(Pair direction, Real ahead, Real left) {
  return {direction.x * ahead - direction.y * left, direction.y * ahead + direction.x * left};
}
/// Never zero, so that it can divide.
BOULEVARD_PORTABLE Real size_of(Real x, Real y) { return sqrt(x * x + y * y + 1e-10F); }
BOULEVARD_PORTABLE Real in_metres(Int steps) { return to_real(steps) * (1.0F / Point::kPerMetre); }
BOULEVARD_PORTABLE Int in_steps(Real metres) { return to_int(metres * float{Point::kPerMetre}); }

/// (1 + x/32)^32, which serves for e^x. The floor keeps it clear of slow subnormal numbers.
BOULEVARD_PORTABLE Real rough_exp(Real x) {
  Real y = 1.0F + max(x, Real(-14.0F)) * (1.0F / 32);
  for (int k = 0; k < 5; ++k) y *= y;
  return y;
}

/// From a walker to its k-th neighbour, by the places in `column`. Where there is none, `there` is false.
struct Sighting {
  Mask there;
  Int row;
  Pair offset;
};

BOULEVARD_PORTABLE Sighting sight(const crowd::Rows& rows, uint32_t column, uint32_t i, int32_t k) {
  const Mask there = load(rows.whole(crowd::kNeighbourCount), i) > k;
  const Int row = select(there, load(rows.whole(crowd::kNeighbour + k), i), own_index(i));
  const int32_t* x = rows.whole(column);
  const int32_t* y = rows.whole(column + 1);
  return {there, row, {in_metres(gather(x, row) - load(x, i)), in_metres(gather(y, row) - load(y, i))}};
}

/// What the neighbours do to a walker, in the frame of its desired direction.
struct Influence {
  Real force_ahead;
  Real force_left;
  Real headway_m;
  Real sidestep_m_s;  ///< To the left.
  Real nearest_m;
  Real clearance_m;  ///< How far it can go before it presses on somebody.
  Real spread_ahead_m2;
  Real spread_left_m2;
};

/// How fast to step to the right of someone `left` metres to the left, who is in the way by `urge`.
BOULEVARD_PORTABLE Real dodge(Real left, Real urge) {
  return urge * clamp(left * 10.0F, Real(-1.0F), Real(1.0F)) *
         max(Real(0.0F), 1.0F - abs(left) * (1 / crowd::kDodgeWidthM));
}

BOULEVARD_PORTABLE Influence feel_neighbours(const crowd::Rows& rows, uint32_t i, Pair wish, Real per_speed,
                                             Real speed_ahead) {
  using namespace crowd;  // NOLINT(google-build-using-namespace): a formula reads better without the prefix
  const Real zero = 0.0F;
  const Real one = 1.0F;
  Influence sum = {zero, zero, 100.0F, zero, 100.0F, 100.0F, zero, zero};
  const Int count = load(rows.whole(kNeighbourCount), i);
  if (!any(count > 0)) return sum;

  const Real density = load(rows.real(kDensity), i);
  const Real own_lack = max(kTightM - load(rows.real(kSpacing), i), zero);
  const Int companions = load(rows.whole(kCompanions), i);
  const Real strength =
      select(load(rows.real(kWishSpeed), i) > zero, one, Real(kStandingWeight)) * kRepulsionMS2;
  const Real per_range = (1.0F + kSpaceShrinkM2 * density) * (1 / kPersonalSpaceM);
  const Real overtaking = kOvertakeMS * max(zero, 1.0F - density * (1 / kOvertakeBelowM2));
  const Real keeping = rows.keep_side * kKeepSideMS * clamp(1.0F - speed_ahead * per_speed, zero, one);

  for (int32_t k = 0; k < int32_t{kMostNeighbours} && any(count > k); ++k) {
    const Sighting other = sight(rows, kPlaceX, i, k);
    const Real ahead = along(wish, other.offset);
    const Real left = leftward(wish, other.offset);
    const Real distance = size_of(ahead, left);
    const Real per_distance = 1.0F / distance;
    const Pair other_wish = gather_pair(rows, kWishX, other.row);
    const Real oncoming = 0.5F - 0.5F * along(wish, other_wish);
    const Mask stranger = (companions & (1 << k)) == 0;

    const Real view = kRearWeight + (0.5F - 0.5F * kRearWeight) * (1.0F + ahead * per_distance);
    const Real force = strength * rough_exp(min((2 * kPersonRadiusM - distance) * per_range, Real(1.5F))) *
                       view * select(stranger, one, Real(kCompanionWeight)) * per_distance;
    sum.force_ahead -= select(other.there, force * ahead, zero);
    sum.force_left -= select(other.there, force * left, zero);
    sum.nearest_m = select(other.there, min(sum.nearest_m, distance), sum.nearest_m);

    const Mask in_front = other.there && ahead > zero;
    const Real aside = select(stranger, Real(kAsideWeight), Real(3 * kAsideWeight)) * abs(left);
    const Real gap = distance + aside + kOncomingGapM * oncoming;
    sum.headway_m = select(in_front, min(sum.headway_m, gap), sum.headway_m);

    // Of two who converge, the one who is further behind gives way.
    const Mask yields = ahead > -along(other_wish, other.offset);
    const Real spare = gather(rows.real(kSpacing), other.row) - kTightM;
    const Real to_body = distance - kShuffleGapM + select(oncoming > kCrossWay, Real(0.02F), zero);
    const Real to_press = spare + kTightSlackM + max(distance - kElbowM, zero);
    const Real clearance = select(yields, min(to_body, to_press), to_press);
    sum.clearance_m =
        select(in_front && ahead > abs(left) * 0.6F, min(sum.clearance_m, clearance), sum.clearance_m);
    const Real spread = (own_lack + max(-spare, zero)) * max(kElbowM - distance, zero) * per_distance;
    sum.spread_ahead_m2 -= select(other.there, spread * ahead, zero);
    sum.spread_left_m2 -= select(other.there, spread * left, zero);

    const Real slower =
        clamp(1.0F - along(wish, gather_pair(rows, kVelocityX, other.row)) * per_speed, zero, one);
    const Real urge = kDodgeMS * oncoming + overtaking * (1.0F - oncoming) * slower;
    const Real weight = min(ahead * (1 / 0.3F), one) * rough_exp(ahead * (-1 / kDodgeRangeM));
    const Real rightward =
        dodge(left + rows.keep_side * kKeepSideBiasM * oncoming, urge) + keeping * oncoming;
    sum.sidestep_m_s -= select(in_front, weight * rightward, zero);
  }
  return sum;
}

/// Two who have picked each other turn sideways and step round their midpoint, whoever else is near.
BOULEVARD_PORTABLE Pair trade_places(const crowd::Rows& rows, uint32_t i, Pair wish, Pair velocity) {
  using namespace crowd;  // NOLINT(google-build-using-namespace): as above
  const Int trader = load(rows.whole(kTrader), i);
  store(rows.real(kTouch), i, kTouchM);
  const Mask asks = load(rows.whole(kNeighbourCount), i) > 0 && trader != own_index(i);
  if (!any(asks)) return velocity;
  const Int row = select(asks, trader, own_index(i));
  const Mask trades = asks && gather(rows.whole(kTrader), row) == own_index(i);
  store(rows.real(kTouch), i, select(trades, Real(kSqueezedTouchM), Real(kTouchM)));

  const Pair offset = {in_metres(gather(rows.whole(kPlaceX), row) - load(rows.whole(kPlaceX), i)),
                       in_metres(gather(rows.whole(kPlaceY), row) - load(rows.whole(kPlaceY), i))};
  const Real distance = size_of(offset.x, offset.y);
  const Pair towards = {offset.x / distance, offset.y / distance};
  const Pair other_wish = gather_pair(rows, kWishX, row);
  const Real lean = leftward(towards, {wish.x - other_wish.x, wish.y - other_wish.y});
  const Pair round =
      from_frame(towards, min((distance - kSqueezedTouchM) * 2.0F, Real(kTradeMS)),
                 select(lean > load(rows.real(kTradeBias), i), Real(kTradeMS), Real(-kTradeMS)));
  return {select(trades, 0.5F * (velocity.x + round.x), velocity.x),
          select(trades, 0.5F * (velocity.y + round.y), velocity.y)};
}

/// The social force: sets the new velocity, and a new place that takes no account of bodies or walls.
BOULEVARD_PORTABLE void apply_forces(const crowd::Rows& rows, uint32_t n) {
  const uint32_t i = crowd::row_at(n);
  using namespace crowd;  // NOLINT(google-build-using-namespace): as above
  const Real zero = 0.0F;
  const Pair wish = load_pair(rows, kWishX, i);
  const Real speed = load(rows.real(kWishSpeed), i);
  const Pair velocity = load_pair(rows, kVelocityX, i);
  Real ahead = along(wish, velocity);
  Real left = leftward(wish, velocity);
  const Influence others = feel_neighbours(rows, i, wish, 1.0F / max(speed, Real(0.1F)), ahead);

  const Real gap = others.headway_m - load(rows.real(kStandOff), i);
  const Real onward = clamp(gap * (1 / kHeadwayS), zero, speed);
  const Real aside = clamp(others.sidestep_m_s, Real(-kMostSidestepMS), Real(kMostSidestepMS)) *
                     clamp((others.nearest_m - kSwayFromM) * 10.0F, zero, Real(1.0F));
  const Real scale = min(Real(1.0F), speed / size_of(onward, aside));
  const Real room = min(gap + (kStandOffM - kShuffleGapM), (load(rows.real(kSpacing), i) - kPackedM) * 2.0F);
  const Real shuffle = clamp(room * (1 / kShuffleS), Real(-kShuffleMS), min(speed, Real(kShuffleMS)));
  const Real driven = max(onward * scale + others.force_ahead * kRelaxS, shuffle);
  const Real settled = min(driven, max(others.clearance_m * (1 / kBrakeS), zero)) +
                       clamp(others.spread_ahead_m2 * kSpreadPerMS, Real(-kShuffleMS), Real(kShuffleMS));
  const Real sideways =
      aside * scale + clamp(others.spread_left_m2 * kSpreadPerMS, Real(-kShuffleMS), Real(kShuffleMS));

  // In a press the repulsion would only set people swaying into each other.
  const Real most_aside =
      clamp((load(rows.real(kSpacing), i) - kNoSwayM) * 10.0F, Real(0.3F), Real(kMostAccelerationMS2));
  ahead += min((settled - ahead) * (1 / kRelaxS), Real(kMostAccelerationMS2)) * kTickS;
  left += ((sideways - left) * (1 / kRelaxS) + clamp(others.force_left, -most_aside, most_aside)) * kTickS;
  const Real top = max(kTopSpeedRatio * speed, max(Real(kLeastTopSpeedMS), size_of(velocity.x, velocity.y)));
  const Real limit = min(Real(1.0F), top / size_of(ahead, left));
  const Pair moved = trade_places(rows, i, wish, from_frame(wish, ahead * limit, left * limit));

  store_pair(rows, kNewVelocityX, i, moved);
  store(rows.real(kNearest), i, others.nearest_m);
  store(rows.whole(kNewPlaceX), i, load(rows.whole(kPlaceX), i) + in_steps(moved.x * kTickS));
  store(rows.whole(kNewPlaceY), i, load(rows.whole(kPlaceY), i) + in_steps(moved.y * kTickS));
}

/// Half of each overlap with a neighbour, by the places in `column`.
BOULEVARD_PORTABLE Pair overlap_shift(const crowd::Rows& rows, uint32_t column, uint32_t i) {
  constexpr float kMayTouchM = 0.75F;  // Two people close by less than the difference in a tick.
  constexpr int32_t kMostTouching = 8;
  Pair shift = {0.0F, 0.0F};
  Real contacts = 0.0F;
  const Mask close = load(rows.real(crowd::kNearest), i) < kMayTouchM;
  const Int count = load(rows.whole(crowd::kNeighbourCount), i);
  const Real touch = load(rows.real(crowd::kTouch), i);
  for (int32_t k = 0; k < kMostTouching && any(close && count > k); ++k) {
    const Sighting other = sight(rows, column, i, k);
    // The nudge parts two who are in the very same place.
    const Real x = other.offset.x + select(other.row > own_index(i), Real(1e-4F), Real(-1e-4F));
    const Real distance = size_of(x, other.offset.y);
    const Real share =
        select(close && other.there, 0.5F * max(touch / distance - 1.0F, Real(0.0F)), Real(0.0F));
    shift.x -= share * x;
    shift.y -= share * other.offset.y;
    contacts += select(share > 0.0F, Real(1.0F), Real(0.0F));
  }
  // With whole shares from every side, a packed crowd would overshoot and ring.
  const Real damping = 2.0F / max(contacts, Real(2.0F));
  return {shift.x * damping, shift.y * damping};
}

BOULEVARD_PORTABLE void shift_place(const crowd::Rows& rows, uint32_t from, uint32_t to, uint32_t i,
                                    Pair shift) {
  store(rows.whole(to), i, load(rows.whole(from), i) + in_steps(shift.x));
  store(rows.whole(to + 1), i, load(rows.whole(from + 1), i) + in_steps(shift.y));
}

/// The first two of three Jacobi passes that part overlapping bodies. They swap the two pairs of columns.
BOULEVARD_PORTABLE void part_bodies(const crowd::Rows& rows, uint32_t n) {
  const uint32_t i = crowd::row_at(n);
  shift_place(rows, crowd::kNewPlaceX, crowd::kPlaceX, i, overlap_shift(rows, crowd::kNewPlaceX, i));
}
BOULEVARD_PORTABLE void part_bodies_again(const crowd::Rows& rows, uint32_t n) {
  const uint32_t i = crowd::row_at(n);
  shift_place(rows, crowd::kPlaceX, crowd::kNewPlaceX, i, overlap_shift(rows, crowd::kPlaceX, i));
}

/// How a place lies to a capsule.
struct Fit {
  Pair back;  ///< The shortest way back inside; zero from inside.
  Pair inward;
  Real depth_m;  ///< Negative outside.
};

BOULEVARD_PORTABLE Fit fit_capsule(const crowd::Rows& rows, uint32_t capsule, uint32_t i, Pair place) {
  const Real zero = 0.0F;
  const Pair axis = load_pair(rows, capsule + crowd::kAxisX, i);
  const Real far_end = load(rows.real(capsule + crowd::kFarEnd), i);
  const Real half = load(rows.real(capsule + crowd::kHalfWidth), i);
  const Real back_limit = load(rows.real(capsule + crowd::kBackLimit), i);
  const Real front_limit = load(rows.real(capsule + crowd::kFrontLimit), i);

  const Real ahead = along(axis, place);
  const Real left = leftward(axis, place);
  const Real allowed = clamp(ahead, back_limit, front_limit);
  const Real beyond = allowed - clamp(allowed, min(far_end, zero), max(far_end, zero));
  const Real radius = size_of(beyond, left);
  const Real per_radius = -1.0F / radius;
  const Real excess = max(radius - half, zero) * per_radius;
  const Real back_ahead = clamp(allowed + beyond * excess, back_limit, front_limit) - ahead;
  const Real cut = abs(allowed - ahead);
  return {from_frame(axis, back_ahead, left * excess),
          from_frame(axis, beyond * per_radius, left * per_radius),
          select(cut > zero, min(half - radius, zero) - cut, half - radius)};
}

/// The last pass. Then puts the walker back on the nearer of its two capsules, whose wall repels it.
BOULEVARD_PORTABLE void keep_to_surface(const crowd::Rows& rows, uint32_t n) {
  const uint32_t i = crowd::row_at(n);
  using namespace crowd;  // NOLINT(google-build-using-namespace): as above
  const Pair shift = overlap_shift(rows, kNewPlaceX, i);
  const Pair place = {in_metres(load(rows.whole(kNewPlaceX), i) - load(rows.whole(kJointX), i)) + shift.x,
                      in_metres(load(rows.whole(kNewPlaceY), i) - load(rows.whole(kJointY), i)) + shift.y};
  const Fit first = fit_capsule(rows, kCapsule, i, place);
  const Fit second = fit_capsule(rows, kNextCapsule, i, place);
  const Mask in_second = second.depth_m > first.depth_m;
  shift_place(rows, kNewPlaceX, kPlaceX, i,
              {shift.x + select(in_second, second.back.x, first.back.x),
               shift.y + select(in_second, second.back.y, first.back.y)});

  const Real depth = max(max(first.depth_m, second.depth_m), Real(0.0F));
  const Pair inward = {select(in_second, second.inward.x, first.inward.x),
                       select(in_second, second.inward.y, first.inward.y)};
  const Pair velocity = load_pair(rows, kNewVelocityX, i);
  const Real stopped = select(depth > 0.0F, Real(0.0F), max(-along(inward, velocity), Real(0.0F)));
  const Real push = stopped + kWallRepulsionMS2 * kTickS * rough_exp(depth * (-1 / kWallRangeM));
  store_pair(rows, kVelocityX, i, {velocity.x + push * inward.x, velocity.y + push * inward.y});
}

/// The whole tick of someone with no neighbour, in one pass over memory.
BOULEVARD_PORTABLE void walk_alone(const crowd::Rows& rows, uint32_t n) {
  apply_forces(rows, n);
  keep_to_surface(rows, n);
}
