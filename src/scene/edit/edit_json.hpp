#pragma once

#include "plan/edits/edit.hpp"
#include "scene/live/messages.hpp"

/// The engine's half of web/src/edit/protocol.ts. A page gives places in the map's metres.
namespace boulevard::live {

/// These three throw if the JSON makes no sense. Degrees are rounded as a saved file will have them.
Vec2 point_of(const Json& point);
Locator locator_of(const Json& json, const Projection& projection);
Edit edit_of(const Json& json, const Projection& projection);

Json point_json(Vec2 point);
Json lines_json(const std::vector<std::vector<Vec2>>& lines);

}  // namespace boulevard::live
