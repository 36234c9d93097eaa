#pragma once

#include <filesystem>

#include "io/results/segment_names.hpp"
#include "measure/street_results.hpp"

namespace boulevard {

/// Writes what was measured on the streets, one file for each method. It borrows all that it is given.
class StreetFiles {
 public:
  StreetFiles(const StreetPlan& plan, const Network& network, const StreetResults& results);

  void write_streets(const std::filesystem::path& path) const;
  void write_walkways(const std::filesystem::path& path) const;
  void write_segments(const std::filesystem::path& path) const;
  void write_turns(const std::filesystem::path& path) const;
  void write_near_misses(const std::filesystem::path& path) const;

 private:
  const StreetPlan& plan_;
  const Network& network_;
  const StreetResults& results_;
  SegmentNames names_;
};

}  // namespace boulevard
