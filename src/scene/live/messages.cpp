#include "scene/live/messages.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace boulevard::live {

Message seal(std::string bytes, MessageKind kind) {
  bytes += static_cast<char>(kind);
  return std::make_shared<const std::string>(std::move(bytes));
}

Message json_message(const char* type, Json body) {
  body["type"] = type;
  return seal(body.dump(-1, ' ', false, Json::error_handler_t::replace), MessageKind::kJson);
}

double tenths(double value) { return std::round(value * 10) / 10; }

}  // namespace boulevard::live
