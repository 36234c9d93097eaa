#pragma once

#include "network/network.hpp"
#include "plan/street_plan.hpp"
#include "scene/live/messages.hpp"

namespace boulevard::live {

/// Every named street, square, park and water, with its box and the network's streets that it is made of.
/// Like names that lie far apart are listed apart. The page does the searching, since it knows which letters
/// are alike.
Message gazetteer_message(const StreetPlan& plan, const Network& network);

}  // namespace boulevard::live
