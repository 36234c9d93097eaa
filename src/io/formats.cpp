#include "io/formats.hpp"

namespace boulevard {

std::string_view program_version() { return BOULEVARD_VERSION; }

}  // namespace boulevard
