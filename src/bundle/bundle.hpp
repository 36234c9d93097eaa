#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "plan/street_plan.hpp"
#include "simulation/run_definition.hpp"

namespace boulevard {

/// A loaded scenario: all that a published page needs in order to run it to the same hash, with no map or
/// trips file to read.
struct Bundle {
  std::string title;
  bool from_osm = false;
  std::shared_ptr<const StreetPlan> plan;  ///< Its warnings are not kept.
  RunDefinition definition;                ///< Nor is the number of threads.
  /// For a race: the text of its replay, with no frames if it is yet to be driven. The plan of a course is
  /// empty.
  std::string race = {};
  /// The scenario file without its edits, to which a reader's are added when they save.
  std::string scenario = {};
};

/// The bytes are the same on any machine. They are for an engine of this version, which is published with
/// them.
std::string to_bytes(const Bundle& bundle);

/// Throws `InputError` if the bytes are cut short, altered or of another version.
Bundle bundle_from(std::string_view bytes);

}  // namespace boulevard
