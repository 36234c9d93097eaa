#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

/// The engine's half of web/src/protocol. A message's last byte says what it is, which leaves the arrays
/// before it aligned.
namespace boulevard::live {

/// Rises whenever a page and an engine of different ages would misread each other.
inline constexpr int kProtocol = 2;

enum class MessageKind : char { kJson, kMap, kFrame, kLayer, kParked, kStops };

using Json = nlohmann::json;
using Message = std::shared_ptr<const std::string>;

Message seal(std::string bytes, MessageKind kind);
/// `body` is an object. Bytes of its text that are not UTF-8 become U+FFFD.
Message json_message(const char* type, Json body);

/// To a tenth, which keeps JSON short.
double tenths(double value);

}  // namespace boulevard::live
