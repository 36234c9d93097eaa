// Vectors in the plane, a walker to a lane.

struct Pair {
  Real x;
  Real y;
};

BOULEVARD_PORTABLE Pair load_pair(const Rows& rows, uint32_t column, uint32_t i) {
  return {load(rows.real(column), i), load(rows.real(column + 1), i)};
}
BOULEVARD_PORTABLE Pair gather_pair(const Rows& rows, uint32_t column, Int row) {
  return {gather(rows.real(column), row), gather(rows.real(column + 1), row)};
}
BOULEVARD_PORTABLE void store_pair(const Rows& rows, uint32_t column, uint32_t i, Pair value) {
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

BOULEVARD_PORTABLE Pair choose(Mask mask, Pair yes, Pair no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y)};
}
BOULEVARD_PORTABLE Pair scaled(Pair a, Real k) { return {a.x * k, a.y * k}; }
/// `a` and `k` times `b`.
BOULEVARD_PORTABLE Pair added(Pair a, Pair b, Real k) { return {a.x + b.x * k, a.y + b.y * k}; }
BOULEVARD_PORTABLE Pair to_left(Pair a) { return {-a.y, a.x}; }
BOULEVARD_PORTABLE Pair unit_of(Pair a) { return scaled(a, 1.0F / size_of(a.x, a.y)); }
BOULEVARD_PORTABLE Real within_one(Real x) { return clamp(x, Real(0.0F), Real(1.0F)); }
BOULEVARD_PORTABLE Mask has(Int bits, int32_t bit) { return (bits & bit) > 0; }
BOULEVARD_PORTABLE Int bit_if(Mask mask, int32_t bit) { return select(mask, Int(bit), Int(0)); }

/// From the place in one pair of columns to that in another.
BOULEVARD_PORTABLE Pair between(const Rows& rows, uint32_t from, uint32_t to, uint32_t i) {
  return {in_metres(load(rows.whole(to), i) - load(rows.whole(from), i)),
          in_metres(load(rows.whole(to + 1), i) - load(rows.whole(from + 1), i))};
}
