#pragma once

#include "plan/edits/edit.hpp"

namespace boulevard {

/// How far an edit is in force. One that takes lanes away passes through a stage in which they are still
/// there, but shut, so that those on them can drive off. Any other is as good as on when it is coming, and as
/// good as off when it is going.
enum class EditStage : uint8_t { kOff, kComing, kOn, kGoing };

/// Gives `kLeaver` to all that cars may use or are kept from. It comes once, before the first edit.
void admit_leavers(StreetPlan& plan);

/// Changes the plan, and gives what was matched. Nothing that was in the plan changes its id. Bans, controls
/// and signal timings take effect only as the plan is compiled: see network/edits/edited_city.hpp.
///
/// Throws `InputError` if it matches nothing that it could change. The plan may then be half changed.
EditRecord apply_edit(StreetPlan& plan, const Edit& edit, EditStage stage = EditStage::kOn);

namespace edits {

// stretches.cpp
EditRecord edit_stretch(StreetPlan& plan, const Edit& edit, EditStage stage);
// new_street.cpp
EditRecord draw_street(StreetPlan& plan, const Edit& edit, EditStage stage);
// stops.cpp
EditRecord move_stop(StreetPlan& plan, const Edit& edit);

}  // namespace edits
}  // namespace boulevard
