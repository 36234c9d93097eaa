#include "measure/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/maths.hpp"

namespace boulevard {

void Moments::add(const Moments& other) {
  count += other.count;
  largest = std::max(largest, other.largest);
  sum += other.sum;
  sum_of_squares += other.sum_of_squares;
}

double Moments::mean() const { return count == 0 ? 0 : static_cast<double>(sum) / count; }

double Moments::deviation() const {
  if (count < 2) return 0;
  const double squares = static_cast<double>(sum_of_squares) - static_cast<double>(sum) * mean();
  return std::sqrt(std::max(0.0, squares) / (count - 1));
}

Spread spread_of(std::vector<double> values) {
  if (values.empty()) return {};
  std::sort(values.begin(), values.end());
  const auto count = static_cast<double>(values.size());
  const auto quantile = [&](double share) {
    const double place = share * (count - 1);
    const auto below = static_cast<size_t>(place);
    const double above = values[std::min(below + 1, values.size() - 1)];
    return values[below] + (above - values[below]) * (place - static_cast<double>(below));
  };
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += maths::square(value - mean);
  return {mean, std::sqrt(squares / std::max(count - 1, 1.0)), quantile(0.5), quantile(0.95)};
}

void PairedRuns::add(double base, double change) {
  ++count_;
  const double surprise = change - base - difference_;
  base_ += (base - base_) / count_;
  difference_ += surprise / count_;
  squares_ += surprise * (change - base - difference_);
}

Difference PairedRuns::result() const {
  const double margin = count_ < 2 ? std::numeric_limits<double>::infinity()
                                   : student_t_95(count_ - 1) * std::sqrt(squares_ / (count_ - 1) / count_);
  return {base_, base_ + difference_, difference_, margin};
}

double student_t_95(uint32_t degrees_of_freedom) {
  constexpr std::array kFew = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646};
  if (degrees_of_freedom <= kFew.size()) return kFew.at(degrees_of_freedom - 1);
  // The Cornish-Fisher series about the normal value, which is good to 0.001 from here on.
  const double x = 1.0 / degrees_of_freedom;
  return 1.959964 + x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

double geh(double modelled_per_hour, double observed_per_hour) {
  const double both = modelled_per_hour + observed_per_hour;
  return both > 0 ? std::fabs(modelled_per_hour - observed_per_hour) * std::sqrt(2 / both) : 0;
}

}  // namespace boulevard
