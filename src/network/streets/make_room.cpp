#include "network/streets/stages.hpp"

namespace boulevard::streets {

void make_room(const Driver& /*driver*/, Draft& /*draft*/) {}

}  // namespace boulevard::streets
