#pragma once

#include <string>

namespace boulevard::server {

/// Asks the desktop to open an address. With no desktop it does nothing.
void open_in_browser(const std::string& address);

}  // namespace boulevard::server
