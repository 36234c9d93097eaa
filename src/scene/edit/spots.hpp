#pragma once

#include "network/edits/edited_city.hpp"
#include "scene/live/messages.hpp"

/// What an editor needs to know of a place before it is changed. Each throws `InputError` if nothing is
/// there.
namespace boulevard::live {

/// The stop, junction or street that a click means.
Json spot_json(const City& city, const Json& command);

/// The length of street that a command's place names.
Json stretch_json(const City& city, const Json& command);

}  // namespace boulevard::live
