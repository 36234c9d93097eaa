#include "base/maths.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace boulevard {

TEST(Maths, AgreesWithTheCLibrary) {
  Random random(1, 0, 0);
  for (int k = 0; k < 5000; ++k) {
    const double x = random.between(-40, 40);
    const double y = random.between(-40, 40);
    EXPECT_NEAR(maths::sin(x), std::sin(x), 1e-15);
    EXPECT_NEAR(maths::cos(x), std::cos(x), 1e-15);
    EXPECT_NEAR(maths::atan2(y, x), std::atan2(y, x), 2e-15);
    EXPECT_NEAR(maths::exp(x) / std::exp(x), 1, 1e-15);
    EXPECT_NEAR(maths::log(std::exp(x)), x, 2e-14);
  }
}

TEST(Random, NormalHasTheMeanAndDeviationAsked) {
  Random random(7, 3, purpose("test"));
  double sum = 0;
  double squares = 0;
  for (int k = 0; k < 20000; ++k) {
    const double x = random.normal(5, 2);
    sum += x;
    squares += (x - 5) * (x - 5);
  }
  EXPECT_NEAR(sum / 20000, 5, 0.05);
  EXPECT_NEAR(std::sqrt(squares / 20000), 2, 0.05);
}

}  // namespace boulevard
