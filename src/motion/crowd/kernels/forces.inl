// What people do to each other. Each formula is written for any way of reaching a neighbour's row.

/// The k-th neighbour of someone in a crowd. Where there is none, `there` is false.
struct Listed {
  Mask there;
  Int row;
  Mask stranger;

  BOULEVARD_PORTABLE Real real(const Rows& rows, uint32_t column) const {
    return gather(rows.real(column), row);
  }
  BOULEVARD_PORTABLE Int whole(const Rows& rows, uint32_t column) const {
    return gather(rows.whole(column), row);
  }
  BOULEVARD_PORTABLE Real if_there(Real yes, Real no) const { return select(there, yes, no); }
  BOULEVARD_PORTABLE Real if_stranger(Real yes, Real no) const { return select(stranger, yes, no); }
  BOULEVARD_PORTABLE Real by_row(uint32_t i, Real x) const { return select(row > own_index(i), x, -x); }
};

BOULEVARD_PORTABLE Listed listed(const Rows& rows, uint32_t i, int32_t k) {
  const Mask there = load(rows.whole(kNeighbourCount), i) > k;
  return {there, select(there, load(rows.whole(kNeighbour + k), i), own_index(i)),
          !has(load(rows.whole(kCompanions), i), 1 << k)};
}

/// The other one of a pair of strangers, whose row needs no gather.
struct Mate {
  uint32_t row;

  BOULEVARD_PORTABLE Real real(const Rows& rows, uint32_t column) const {
    return load(rows.real(column), row);
  }
  BOULEVARD_PORTABLE Int whole(const Rows& rows, uint32_t column) const {
    return load(rows.whole(column), row);
  }
  static BOULEVARD_PORTABLE Real if_there(Real yes, Real /*no*/) { return yes; }
  static BOULEVARD_PORTABLE Real if_stranger(Real yes, Real /*no*/) { return yes; }
  BOULEVARD_PORTABLE Real by_row(uint32_t i, Real x) const { return row > i ? x : -x; }
};

/// From a walker to a neighbour, by the places in `column`.
template <class Other>
BOULEVARD_PORTABLE Pair offset_to(const Rows& rows, uint32_t column, uint32_t i, const Other& other) {
  return {in_metres(other.whole(rows, column) - load(rows.whole(column), i)),
          in_metres(other.whole(rows, column + 1) - load(rows.whole(column + 1), i))};
}

/// A walker, in the frame of its desired direction.
struct Self {
  Pair wish;
  Real speed;
  Real per_speed;
  Pair velocity;  ///< Ahead and to the left.
  Real strength;
  Real per_range;
  Real overtaking;
  Real keeping;
};

BOULEVARD_PORTABLE Self self_of(const Rows& rows, uint32_t i) {
  const Pair wish = load_pair(rows, kWishX, i);
  const Real speed = load(rows.real(kWishSpeed), i);
  const Real per_speed = 1.0F / max(speed, Real(0.1F));
  const Pair velocity = load_pair(rows, kVelocityX, i);
  const Real ahead = along(wish, velocity);
  const Real density = load(rows.real(kDensity), i);
  return {wish,
          speed,
          per_speed,
          {ahead, leftward(wish, velocity)},
          select(speed > 0.0F, Real(kRepulsionMS2), Real(kStandingWeight * kRepulsionMS2)),
          (1.0F + kSpaceShrinkM2 * density) * (1 / kPersonalSpaceM),
          kOvertakeMS * max(Real(0.0F), 1.0F - density * (1 / kOvertakeBelowM2)),
          rows.keep_side * kKeepSideMS * within_one(1.0F - ahead * per_speed)};
}

/// What the neighbours do to a walker, in the same frame.
struct Influence {
  Pair force = {0.0F, 0.0F};
  Real headway_m = 100.0F;
  Real sidestep_m_s = 0.0F;  ///< To the left.
  Real nearest_m = 100.0F;
  Real clearance_m = 100.0F;  ///< How far it can go before it presses on somebody.
  Pair spread_m2 = {0.0F, 0.0F};
};

/// How fast to step to the right of someone `left` metres to the left, who is in the way by `urge`.
BOULEVARD_PORTABLE Real dodge(Real left, Real urge) {
  return urge * clamp(left * 10.0F, Real(-1.0F), Real(1.0F)) *
         max(Real(0.0F), 1.0F - abs(left) * (1 / kDodgeWidthM));
}

/// `tight` says whether any lane is in a crowd so dense that people may lack room.
template <class Other>
BOULEVARD_PORTABLE void feel(const Rows& rows, uint32_t i, const Self& self, const Other& other, bool tight,
                             Influence& sum) {
  const Real zero = 0.0F;
  const Real one = 1.0F;
  const Real far = 100.0F;
  const Pair offset = offset_to(rows, kPlaceX, i, other);
  const Real ahead = along(self.wish, offset);
  const Real left = leftward(self.wish, offset);
  const Real distance = size_of(ahead, left);
  const Real per_distance = 1.0F / distance;
  const Pair other_wish = {other.real(rows, kWishX), other.real(rows, kWishY)};
  const Real oncoming = 0.5F - 0.5F * along(self.wish, other_wish);

  const Real view = kRearWeight + (0.5F - 0.5F * kRearWeight) * (1.0F + ahead * per_distance);
  const Real force = self.strength *
                     rough_exp(min((2 * kPersonRadiusM - distance) * self.per_range, Real(1.5F))) * view *
                     per_distance;
  sum.force = added(sum.force, {ahead, left},
                    other.if_there(-other.if_stranger(force, force * kCompanionWeight), zero));
  sum.nearest_m = min(sum.nearest_m, other.if_there(distance, far));

  // Where there is no neighbour, `ahead` is 0.
  const Mask in_front = ahead > zero;
  const Real aside = other.if_stranger(Real(kAsideWeight), Real(3 * kAsideWeight)) * abs(left);
  sum.headway_m = min(sum.headway_m, select(in_front, distance + aside + kOncomingGapM * oncoming, far));

  // Of two who converge, the one who is further behind gives way.
  Real clearance =
      select(ahead > -along(other_wish, offset),
             distance - select(oncoming > kCrossWay, Real(kShuffleGapM - 0.02F), Real(kShuffleGapM)), far);
  if (tight) {
    const Real spacing = load(rows.real(kSpacing), i);
    const Real spare = other.real(rows, kSpacing) - kTightM;
    const Mask in_a_press = spacing < kPressM;
    clearance =
        select(in_a_press, min(clearance, spare + kTightSlackM + max(distance - kElbowM, zero)), clearance);
    const Real spread =
        (max(kTightM - spacing, zero) + max(-spare, zero)) * max(kElbowM - distance, zero) * per_distance;
    sum.spread_m2 = choose(in_a_press, added(sum.spread_m2, {ahead, left}, -spread), sum.spread_m2);
  }
  sum.clearance_m = min(sum.clearance_m, select(ahead > abs(left) * 0.6F, clearance, far));

  const Real slower = within_one(
      1.0F - along(self.wish, {other.real(rows, kVelocityX), other.real(rows, kVelocityY)}) * self.per_speed);
  const Real urge = kDodgeMS * oncoming + self.overtaking * (1.0F - oncoming) * slower;
  const Real weight = min(ahead * (1 / 0.3F), one) * rough_exp(ahead * (-1 / kDodgeRangeM));
  const Real rightward =
      dodge(left + rows.keep_side * kKeepSideBiasM * oncoming, urge) + self.keeping * oncoming;
  sum.sidestep_m_s -= select(in_front, weight * rightward, zero);
}

/// The social force: the velocity after this tick.
BOULEVARD_PORTABLE Pair respond(const Rows& rows, uint32_t i, const Self& self, const Influence& others) {
  const Real zero = 0.0F;
  const Real most_shuffle = kShuffleMS;
  const Real spacing = load(rows.real(kSpacing), i);
  const Real gap = others.headway_m - load(rows.real(kStandOff), i);
  const Real onward = clamp(gap * (1 / kHeadwayS), zero, self.speed);
  const Real aside = clamp(others.sidestep_m_s, Real(-kMostSidestepMS), Real(kMostSidestepMS)) *
                     within_one((others.nearest_m - kSwayFromM) * 10.0F);
  const Real scale = min(Real(1.0F), self.speed / size_of(onward, aside));
  const Real room = min(gap + (kStandOffM - kShuffleGapM), (spacing - kPackedM) * 2.0F);
  const Real shuffle = clamp(room * (1 / kShuffleS), -most_shuffle, min(self.speed, most_shuffle));
  const Real driven = max(onward * scale + others.force.x * kRelaxS, shuffle);
  const Real settled = min(driven, max(others.clearance_m * (1 / kBrakeS), zero)) +
                       clamp(others.spread_m2.x * kSpreadPerMS, -most_shuffle, most_shuffle);
  const Real sideways = aside * scale + clamp(others.spread_m2.y * kSpreadPerMS, -most_shuffle, most_shuffle);

  // In a press the repulsion would only set people swaying into each other.
  const Real most_aside = clamp((spacing - kNoSwayM) * 10.0F, Real(0.3F), Real(kMostAccelerationMS2));
  const Pair was = self.velocity;
  const Real ahead = was.x + min((settled - was.x) * (1 / kRelaxS), Real(kMostAccelerationMS2)) * kTickS;
  const Real left =
      was.y + ((sideways - was.y) * (1 / kRelaxS) + clamp(others.force.y, -most_aside, most_aside)) * kTickS;
  const Real top = max(kTopSpeedRatio * self.speed, Real(kLeastTopSpeedMS));
  const Real most_m2_s2 = max(top * top, along(was, was));
  const Real wanted_m2_s2 = ahead * ahead + left * left;
  const Pair velocity = from_frame(self.wish, ahead, left);
  if (!any(wanted_m2_s2 > most_m2_s2)) return velocity;
  return scaled(velocity, sqrt(most_m2_s2 / max(wanted_m2_s2, most_m2_s2)));
}

/// Two who have picked each other turn sideways and step round their midpoint, whoever else is near.
BOULEVARD_PORTABLE Pair trade_places(const Rows& rows, uint32_t i, Pair wish, Pair velocity) {
  const Int trader = load(rows.whole(kTrader), i);
  store(rows.real(kTouch), i, kTouchM);
  const Mask asks = trader != own_index(i);
  if (!any(asks)) return velocity;
  const Listed other = {asks, trader, asks};
  const Mask trades = asks && other.whole(rows, kTrader) == own_index(i);
  store(rows.real(kTouch), i, select(trades, Real(kSqueezedTouchM), Real(kTouchM)));

  const Pair offset = offset_to(rows, kPlaceX, i, other);
  const Real distance = size_of(offset.x, offset.y);
  const Pair towards = scaled(offset, 1.0F / distance);
  const Real lean = leftward(towards, {wish.x - other.real(rows, kWishX), wish.y - other.real(rows, kWishY)});
  const Pair round =
      from_frame(towards, min((distance - kSqueezedTouchM) * 2.0F, Real(kTradeMS)),
                 select(lean > load(rows.real(kTradeBias), i), Real(kTradeMS), Real(-kTradeMS)));
  return choose(trades, scaled(added(velocity, round, 1.0F), 0.5F), velocity);
}

/// The way out of half of an overlap with a neighbour, by the places in `column`.
template <class Other>
BOULEVARD_PORTABLE Pair way_apart(const Rows& rows, uint32_t column, uint32_t i, const Other& other,
                                  Real touch) {
  Pair offset = offset_to(rows, column, i, other);
  offset.x += other.by_row(i, 1e-4F);  // This parts two who are in the very same place.
  const Real overlap = max(touch / size_of(offset.x, offset.y) - 1.0F, Real(0.0F));
  return scaled(offset, other.if_there(-0.5F * overlap, 0.0F));
}
