#pragma once

#include <cstdint>
#include <vector>

namespace boulevard {

/// Sums of whole numbers, so their order cannot matter.
struct Moments {
  uint32_t count = 0;
  uint32_t largest = 0;
  uint64_t sum = 0;
  uint64_t sum_of_squares = 0;

  void add(uint32_t value) { add({1, value, value, uint64_t{value} * value}); }
  void add(const Moments& other);
  /// Each is 0 with too few values.
  double mean() const;
  double deviation() const;
};

/// How some values are spread. All are 0 if there is none.
struct Spread {
  double mean = 0;
  double deviation = 0;
  double median = 0;
  double p95 = 0;
};
Spread spread_of(std::vector<double> values);

/// One figure in two scenarios, over paired runs.
struct Difference {
  double base = 0;  ///< The mean over the runs.
  double change = 0;
  double difference = 0;
  /// Half of the difference's 95% interval, by Student's t; infinite with one pair.
  double margin = 0;

  double low() const { return difference - margin; }
  double high() const { return difference + margin; }
  bool is_clear() const { return low() > 0 || high() < 0; }
};

/// Takes in paired runs one by one. The last bits follow their order.
class PairedRuns {
 public:
  void add(double base, double change);
  uint32_t count() const { return count_; }
  Difference result() const;

 private:
  uint32_t count_ = 0;
  double base_ = 0;
  double difference_ = 0;
  double squares_ = 0;  ///< Of the differences from their mean.
};

/// The value that Student's t exceeds, either way, one time in twenty.
double student_t_95(uint32_t degrees_of_freedom);

/// Compares two hourly flows. Road authorities take under 5 as a good match, and over 10 as a poor one.
double geh(double modelled_per_hour, double observed_per_hour);

}  // namespace boulevard
