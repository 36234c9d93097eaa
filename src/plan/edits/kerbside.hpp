#pragma once

#include <vector>

#include "plan/edits/locator.hpp"

/// Changes to what lies beside the lanes. Sides are those of the way.
namespace boulevard::edits {

/// Whether a side has a sidewalk or a verge as a strip.
bool has_walkers_strip(const CrossSection& section, Side side);

/// Makes a side's sidewalk at least that wide, or lays one. The room comes from hatching, shoulders and the
/// width that lanes can spare, and only then from beyond the sidewalk. Gives whether anything changed.
bool widen_sidewalk(CrossSection& section, Side side, float width_m);

/// Hatches over a side's parking. Where none is mapped, hatching of no width keeps any from being guessed.
void remove_parking(CrossSection& section, Side side);

/// The stretches of footways that are drawn as the sidewalk of one side of a street. People use them
/// even where the street has a sidewalk of its own.
std::vector<WayPart> drawn_sidewalks(const StreetPlan& plan, const WayPart& street, Side side);

}  // namespace boulevard::edits
