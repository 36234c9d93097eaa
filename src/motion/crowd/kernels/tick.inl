// One tick, for each kind of company.

/// Two people close by less than the difference between this and `kTouchM` in a tick.
inline constexpr float kMayTouchM = 0.75F;

/// By row, for someone with no neighbour.
BOULEVARD_PORTABLE void walk_alone(const Rows& rows, uint32_t n) {
  const uint32_t i = row_at(n);
  const Pair wish = load_pair(rows, kWishX, i);
  const Pair was = load_pair(rows, kVelocityX, i);
  const Real ahead = along(wish, was);
  const Real push = min((load(rows.real(kWishSpeed), i) - ahead) * (1 / kRelaxS), Real(kMostAccelerationMS2));
  const Pair velocity = from_frame(wish, ahead + push * kTickS, leftward(wish, was) * (1 - kTickS / kRelaxS));
  land(rows, n, kPlaceX, scaled(velocity, kTickS), velocity);
}

BOULEVARD_PORTABLE void shift_place(const Rows& rows, uint32_t from, uint32_t to, uint32_t i, Pair shift) {
  store(rows.whole(to), i, load(rows.whole(from), i) + in_steps(shift.x));
  store(rows.whole(to + 1), i, load(rows.whole(from + 1), i) + in_steps(shift.y));
}

/// By pair of people who have no other neighbour. One pass parts two.
BOULEVARD_PORTABLE void walk_in_pair(const Rows& rows, uint32_t pair) {
  const uint32_t n = pair + pair / kBlockRows * kBlockRows;
  const uint32_t i = row_at(n);
  const uint32_t j = row_at(mate_of(n));
  const Self one = self_of(rows, i);
  const Self other = self_of(rows, j);
  Influence on_one = {};
  Influence on_other = {};
  feel(rows, i, one, Mate{j}, false, on_one);
  feel(rows, j, other, Mate{i}, false, on_other);
  const Pair velocity = respond(rows, i, one, on_one);
  const Pair other_velocity = respond(rows, j, other, on_other);
  shift_place(rows, kPlaceX, kNewPlaceX, i, scaled(velocity, kTickS));
  shift_place(rows, kPlaceX, kNewPlaceX, j, scaled(other_velocity, kTickS));
  const Pair apart = way_apart(rows, kNewPlaceX, i, Mate{j}, kTouchM);
  land(rows, n, kNewPlaceX, apart, velocity);
  land(rows, mate_of(n), kNewPlaceX, scaled(apart, -1.0F), other_velocity);
}

/// By row in a crowd. Sets the new velocity, and a new place that takes no account of bodies or walls.
BOULEVARD_PORTABLE void apply_forces(const Rows& rows, uint32_t n) {
  const uint32_t i = row_at(n);
  const Self self = self_of(rows, i);
  const Int count = load(rows.whole(kNeighbourCount), i);
  const bool tight = any(load(rows.real(kSpacing), i) < kPressM);
  Influence others = {};
  for (int32_t k = 0; k < int32_t{kMostNeighbours} && any(count > k); ++k)
    feel(rows, i, self, listed(rows, i, k), tight, others);
  const Pair velocity = trade_places(rows, i, self.wish, respond(rows, i, self, others));
  store_pair(rows, kNewVelocityX, i, velocity);
  store(rows.real(kNearest), i, others.nearest_m);
  shift_place(rows, kPlaceX, kNewPlaceX, i, scaled(velocity, kTickS));
}

/// Half of each overlap with a neighbour, by the places in `column`.
BOULEVARD_PORTABLE Pair overlap_shift(const Rows& rows, uint32_t column, uint32_t i) {
  Pair shift = {0.0F, 0.0F};
  const Mask close = load(rows.real(kNearest), i) < kMayTouchM;
  if (!any(close)) return shift;
  Real contacts = 0.0F;
  const Int count = load(rows.whole(kNeighbourCount), i);
  const Real touch = load(rows.real(kTouch), i);
  for (int32_t k = 0; k < int32_t{kMostNeighbours} && any(close && count > k); ++k) {
    const Pair apart = way_apart(rows, column, i, listed(rows, i, k), touch);
    const Mask touches = close && along(apart, apart) > 0.0F;
    shift = choose(touches, added(shift, apart, 1.0F), shift);
    contacts += select(touches, Real(1.0F), Real(0.0F));
  }
  // With whole shares from every side, a packed crowd would overshoot and ring.
  return scaled(shift, 2.0F / max(contacts, Real(2.0F)));
}

/// By row in a crowd: three Jacobi passes part overlapping bodies. They swap the two pairs of columns.
BOULEVARD_PORTABLE void part_bodies(const Rows& rows, uint32_t n) {
  shift_place(rows, kNewPlaceX, kPlaceX, row_at(n), overlap_shift(rows, kNewPlaceX, row_at(n)));
}
BOULEVARD_PORTABLE void part_bodies_again(const Rows& rows, uint32_t n) {
  shift_place(rows, kPlaceX, kNewPlaceX, row_at(n), overlap_shift(rows, kPlaceX, row_at(n)));
}
BOULEVARD_PORTABLE void part_and_land(const Rows& rows, uint32_t n) {
  land(rows, n, kNewPlaceX, overlap_shift(rows, kNewPlaceX, row_at(n)),
       load_pair(rows, kNewVelocityX, row_at(n)));
}
