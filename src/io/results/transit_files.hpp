#pragma once

#include <filesystem>

#include "life/transit/service_log.hpp"
#include "simulation/simulation.hpp"

namespace boulevard {

/// Delay and load by line, by stop and by single halt. With no timetable each file has its header alone, so
/// that none is left over from an earlier run.
class TransitFiles {
 public:
  explicit TransitFiles(const Simulation& simulation);

  void write_lines(const std::filesystem::path& path) const;
  void write_stops(const std::filesystem::path& path) const;
  void write_halts(const std::filesystem::path& path) const;

 private:
  const Simulation* simulation_;
  ServiceResults results_;
};

}  // namespace boulevard
