#pragma once

#include "network/network.hpp"
#include "plan/edits/edit.hpp"

/// The edits that name a junction, which only the compiler knows the extent of. None changes any shape. Each
/// fills in its record, and throws `InputError` if it matches nothing.
namespace boulevard::edits {

/// These two come after `build_streets`.
void ban_turn(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record);
void set_control(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record);

/// After `assign_control`.
void time_signal(const StreetPlan& plan, const Edit& edit, Network& network, EditRecord& record);

/// Who has green in a phase, such as "High Street and Mill Lane" or "people".
std::string describe_phase(const StreetPlan& plan, const Network& network, const Signal& signal,
                           uint32_t phase);

}  // namespace boulevard::edits
