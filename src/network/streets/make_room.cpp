#include "network/streets/contacts.hpp"
#include "network/streets/stages.hpp"

namespace boulevard::streets {

void make_room(const Driver& driver, Draft& draft) {
  constexpr double kNeighbourWithinM = 2;  // A street that is moved aside may meet one this far off.
  const Neighbours neighbours = find_neighbours(driver, draft, kNeighbourWithinM);
  separate_levels(neighbours.crossovers, draft);
  clear_dead_ends(neighbours.contacts, draft);
  push_apart(neighbours.contacts, draft);
}

}  // namespace boulevard::streets
