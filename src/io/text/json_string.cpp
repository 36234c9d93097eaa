#include <nlohmann/json.hpp>

#include "io/text/json_writer.hpp"

namespace boulevard {

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace boulevard
