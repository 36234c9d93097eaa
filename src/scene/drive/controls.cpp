#include "scene/drive/controls.hpp"

#include <nlohmann/json.hpp>

namespace boulevard::live {
namespace {

constexpr float kSkidSteps = 4;

}  // namespace

physics::Controls controls_of(const Json& command) {
  return physics::Controls::of(command.at("steer").get<double>(), command.at("throttle").get<double>(),
                               command.at("brake").get<double>(), command.at("handbrake").get<bool>());
}

Lamps brake_lamps_of(const physics::Body& body) {
  return body.controls.brake > 0 || body.controls.handbrake || body.role == physics::Role::kLoose
             ? kBrakeLamps
             : 0;
}

void note_skid(const physics::Body& body, Skids& skids) {
  const auto steps = static_cast<uint32_t>(std::lround(body.skid * kSkidSteps));
  if (steps > 0 && !body.at_rest()) skids[body.id] = steps;
}

Message skids_message(const Skids& skids) {
  Json body;
  body["bodies"] = Json::array();
  for (const auto& [id, steps] : skids)
    body["bodies"].push_back({id, static_cast<float>(steps) / kSkidSteps});
  return json_message("skids", std::move(body));
}

}  // namespace boulevard::live
