// Most people have nobody in sight, and this finds that out without a branch.

/// By rank. Compares a walker with the few before and after it in the order.
BOULEVARD_PORTABLE void look_around(const Ranks& ranks, uint32_t rank) {
  constexpr float kSight = kSightM * Point::kPerMetre;
  constexpr float kKeySlack = 0.5F * Point::kPerMetre;
  constexpr int32_t kStripSteps = 1 << kStripShift;
  const uint32_t i = rank + Ranks::kMargin;
  const Int x = load(ranks.x, i);
  const Int y = load(ranks.y, i);
  Int sighted = 0;
  for (uint32_t k = 0; k < 2 * Ranks::kWindow; ++k) {
    const uint32_t other = k < Ranks::kWindow ? i - Ranks::kWindow + k : i - Ranks::kWindow + k + 1;
    const Real east = to_real(load(ranks.x, other) - x);
    const Real north = to_real(load(ranks.y, other) - y);
    sighted = sighted + bit_if(east * east + north * north < kSight * kSight, 2 << k);
  }
  const Real beyond = min(abs(to_real(load(ranks.x, i - Ranks::kMargin) - x)),
                          abs(to_real(load(ranks.x, i + Ranks::kMargin) - x)));
  store(ranks.sighted, rank, select(beyond < kSight + kKeySlack, Int(int32_t{Ranks::kSearch}), sighted));
  store(ranks.at_top, rank, bit_if((y & (kStripSteps - 1)) > kStripSteps - static_cast<int32_t>(kSight), 1));
}
