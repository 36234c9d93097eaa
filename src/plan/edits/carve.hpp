#pragma once

#include <vector>

#include "plan/edits/edit.hpp"

/// Makes the nodes and ways that an edit needs. Nothing of the plan changes its id.
namespace boulevard::edits {

/// Negative, like those of a map that was never uploaded, and fixed by the place alone.
int64_t made_up_id(Vec2 at);

/// The index in a way of its node that is within `snap_m` of a distance along it, or else of a new one there.
size_t node_along(StreetPlan& plan, WayId way, double along_m, double snap_m);

/// Splits ways until each part is a whole one, and names that in the part. Parts that are too short go.
void carve(StreetPlan& plan, std::vector<WayPart>& parts);

/// Adds a part's line, length and name to a record.
void note_part(const StreetPlan& plan, const WayPart& part, EditRecord& record);
void note_street(const std::string& name, EditRecord& record);

/// "A", "A and B", "A, B and 2 more streets" or "an unnamed street".
std::string list_streets(const std::vector<std::string>& names);

}  // namespace boulevard::edits
