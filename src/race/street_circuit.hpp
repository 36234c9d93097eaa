#pragma once

#include "network/network.hpp"
#include "race/circuit.hpp"

namespace boulevard::race {

/// The best loop of a map's streets that four cars can race on, with barriers along it and the start on its
/// longest straight. With no loop it runs up and down a street. It depends on the map alone. Throws
/// `InputError` if there is none.
Circuit find_circuit(const StreetPlan& plan, const Network& network);

}  // namespace boulevard::race
