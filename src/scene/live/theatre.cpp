#include "scene/live/theatre.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "scene/live/gazetteer.hpp"
#include "scene/map/map_bytes.hpp"

namespace boulevard::live {
namespace {

/// Making a page's frames takes no more than the first share of the time, or the second while the session
/// changes faster than frames can be made, and so has better uses for it.
constexpr double kFramesShare = 0.5;
constexpr double kFramesShareInAHurry = 0.2;
constexpr double kMostBytesPerS = 20e6;
/// A longer gap between two frames was a pause, and says nothing of the next.
constexpr double kLongestGapS = 2;

}  // namespace

Theatre::Theatre(Venue venue, SessionHost host) : venue_(std::move(venue)), host_(std::move(host)) {}

std::vector<uint8_t> Theatre::draw_map() const { return map_bytes(*venue_.plan, *venue_.network); }

Message Theatre::list_places() const { return gazetteer_message(*venue_.plan, *venue_.network); }

const Message& Theatre::map() {
  if (map_) return map_;
  const auto bytes = draw_map();
  map_ = seal(std::string(bytes.begin(), bytes.end()), MessageKind::kMap);
  if (map_digest_.empty()) map_digest_ = std::to_string(std::hash<std::string>()(*map_));
  return map_;
}

void Theatre::redraw_map() {
  map_ = gazetteer_ = nullptr;
  for (auto& [viewer, seat] : seats_) seat.map_is_stale = seat.has_map;
}

void Theatre::join(ViewerId viewer) {
  seats_[viewer] = {};
  map();
  Json hello;
  hello["protocol"] = kProtocol;
  hello["title"] = venue_.title;
  hello["fromOsm"] = venue_.from_osm;
  hello["map"] = map_digest_;
  hello["origin"]["lon"] = venue_.plan->projection.origin.lon;
  hello["origin"]["lat"] = venue_.plan->projection.origin.lat;
  introduce(hello);
  send(viewer, json_message("hello", std::move(hello)));
}

void Theatre::leave(ViewerId viewer) { seats_.erase(viewer); }

void Theatre::receive(ViewerId viewer, std::string_view command) {
  const auto seat = seats_.find(viewer);
  if (seat == seats_.end()) return;
  try {
    const Json json = Json::parse(command);
    const auto type = json.at("type").get<std::string>();
    if (type == "ack") {
      seat->second.unacknowledged -= std::min(seat->second.unacknowledged, 1U);
    } else if (type == "region") {
      seat->second.region = region_of(json);
      seat->second.has_moved = has_been_seen_ = true;
    } else if (type == "map") {
      seat->second.has_map = true;
      seat->second.map_is_stale = false;
      send(viewer, map());
    } else if (type == "places") {
      if (!gazetteer_) gazetteer_ = list_places();
      send(viewer, gazetteer_);
    } else {
      obey(viewer, type, json);
    }
  } catch (const std::exception& error) {
    Json body;
    body["message"] = error.what();
    send(viewer, json_message("refusal", std::move(body)));
  }
}

void Theatre::touch() {
  for (auto& [viewer, seat] : seats_) seat.stale = true;
}

double Theatre::send_frames(double step_s, double least_s) {
  double wait_s = kIdleS;
  for (auto& [viewer, seat] : seats_) {
    const bool wanted = seat.stale || (seat.has_moved && step_s == 0);
    if (!seat.region || !wanted || seat.unacknowledged >= kMostUnacknowledged) continue;
    const double rest_s = std::max(seat.rest_s, least_s);
    const double gap_s = now_s() - seat.sent_at_s;
    if (gap_s < rest_s) {
      wait_s = std::min(wait_s, rest_s - gap_s);
      continue;
    }
    if (std::exchange(seat.map_is_stale, false)) send(viewer, map());
    const double began_s = now_s();
    fill_frame(viewer, *seat.region, frame_);
    frame_.interval_s = std::max({step_s, rest_s, step_s > 0 && gap_s < kLongestGapS ? gap_s : 0});
    Message message = frame_message(frame_);
    // One slow frame is no reason to hold back the next: the machine may only have been busy.
    const double took_s = now_s() - began_s;
    const double cost_s = std::min(took_s, std::exchange(seat.took_s, took_s));
    seat.rest_s = std::max(cost_s / (step_s > 0 && step_s < cost_s ? kFramesShareInAHurry : kFramesShare),
                           static_cast<double>(message->size()) / kMostBytesPerS);
    seat.sent_at_s = began_s;
    seat.stale = seat.has_moved = false;
    ++seat.unacknowledged;
    send(viewer, std::move(message));
  }
  return wait_s;
}

}  // namespace boulevard::live
