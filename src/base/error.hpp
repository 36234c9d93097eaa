#pragma once

#include <stdexcept>

namespace boulevard {

/// Something wrong with what the user gave. The message names the file, the place and the cause, and says
/// what to do. The command exits with status 2 on this, and with 1 on any other exception.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace boulevard
