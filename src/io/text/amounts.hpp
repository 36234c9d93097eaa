#pragma once

#include <cstdint>
#include <string_view>

namespace boulevard {

/// Reads one table's counts, which may have fractions and thousands marks. "1,234" can be either, so the
/// table's other numbers decide: show it all of them before reading any.
class AmountReader {
 public:
  /// A cell that stands for none: empty, a dash or "NA".
  static bool is_blank(std::string_view text);

  void observe(std::string_view text);
  /// For counts of people. If no number has shown the decimal mark, it takes this one's to mark thousands,
  /// and gives true.
  bool presume_whole(std::string_view text);
  /// From 0 to `most`. Throws `InputError` otherwise, or if it is still ambiguous.
  double read(std::string_view text, double most) const;

 private:
  char decimal_mark() const;

  uint64_t for_point_ = 0;  ///< Numbers that can only be read with a decimal point.
  uint64_t for_comma_ = 0;
};

}  // namespace boulevard
