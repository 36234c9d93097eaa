#include "server/guard.hpp"

#include <algorithm>
#include <string>

namespace boulevard::server {
namespace {

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

bool is_port_or_nothing(std::string_view text) {
  if (text.empty()) return true;
  return text.size() > 1 && text.front() == ':' &&
         std::all_of(text.begin() + 1, text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace

bool is_own_request(std::string_view host, std::optional<std::string_view> origin) {
  const std::string authority = in_lower_case(host);
  if (origin && in_lower_case(*origin) != "http://" + authority) return false;
  const auto names = {std::string_view("127.0.0.1"), std::string_view("localhost"),
                      std::string_view("[::1]")};
  return std::any_of(names.begin(), names.end(), [&](std::string_view name) {
    return authority.starts_with(name) && is_port_or_nothing(std::string_view(authority).substr(name.size()));
  });
}

}  // namespace boulevard::server
