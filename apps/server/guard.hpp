#pragma once

#include <optional>
#include <string_view>

namespace boulevard::server {

/// Whether a request comes from the viewer's own page, or from no page at all.
///
/// A foreign site can reach a loopback port in two ways. By pointing its own name at 127.0.0.1, which shows
/// in Host; or by calling the port outright, which shows in Origin. Any port will do in Host, so that one can
/// be forwarded.
bool is_own_request(std::string_view host, std::optional<std::string_view> origin);

}  // namespace boulevard::server
