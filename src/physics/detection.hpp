#pragma once

#include <memory>
#include <vector>

#include "physics/shape.hpp"

namespace boulevard::physics {

using Shapes = std::vector<std::shared_ptr<const Shape>>;

/// Two bodies, by their places in the array. `first` is the lower.
struct Pair {
  uint32_t first = 0;
  uint32_t second = 0;

  friend bool operator==(const Pair&, const Pair&) = default;
};

/// Finds the bodies that touch, by the cheapest test first. It holds only scratch space between calls.
class Detector {
 public:
  static constexpr uint32_t kMostForAllPairs = 8;

  /// Each pair has a free body that is disturbed, or a free body and a guided one. They are in order of
  /// `second` and then of `first`, whichever way they were found, and are valid until the next call.
  const std::vector<Pair>& find(Span<const Body> bodies, const Shapes& shapes, uint32_t headings);

 private:
  /// All that detection needs of a body. Lengths are in pixels.
  struct Spot {
    int32_t x = 0;
    int32_t y = 0;
    int32_t half_square = 0;
    uint32_t next = kNoIndex;  ///< In its cell.
    const Mask* mask = nullptr;
    Height height;
  };
  enum Flag : uint8_t { kFree = 1, kStirring = 2 };

  void gather(Span<const Body> bodies, const Shapes& shapes, uint32_t headings);
  void test_pair(uint32_t first, uint32_t second);
  void search_grid();

  std::vector<Spot> spots_;
  std::vector<uint8_t> flags_;
  std::vector<uint32_t> cells_;
  std::vector<Pair> pairs_;
};

}  // namespace boulevard::physics
