#pragma once

#include <cstring>
#include <map>
#include <nlohmann/json.hpp>

#include "scene/live/city_session.hpp"
#include "simulation/town_runs.hpp"

namespace boulevard::live {

inline Venue venue_of(StreetPlan drawn) {
  auto plan = std::make_shared<const StreetPlan>(std::move(drawn));
  return {"test", false, plan, std::make_shared<const Network>(compile(*plan))};
}

inline const Venue& small_town() {
  static const Venue venue = venue_of(generate_town(0.6));
  return venue;
}

inline RunDefinition wanderers(uint32_t cars, uint32_t people) {
  RunDefinition definition;
  definition.threads = 1;
  definition.demand.wandering_cars = cars;
  definition.demand.wandering_people = people;
  return definition;
}

/// Bodies, read as the page reads them.
struct SentBodies {
  template <class T>
  std::vector<T> take(uint32_t count) {
    std::vector<T> values(count);
    if (count > 0) rest.remove_prefix(rest.copy(reinterpret_cast<char*>(values.data()), count * sizeof(T)));
    return values;
  }

  void take_bodies(uint32_t count) {
    ids = take<uint32_t>(count);
    x = take<float>(count);
    y = take<float>(count);
    take<float>(4 * count);
    looks = take<uint32_t>(count);
    lengths_cm = take<uint16_t>(count);
  }

  std::string_view rest;
  std::vector<uint32_t> ids;
  std::vector<float> x;
  std::vector<float> y;
  std::vector<uint32_t> looks;
  std::vector<uint16_t> lengths_cm;
};

struct SentFrame : SentBodies {
  explicit SentFrame(std::string_view bytes) {
    rest = bytes;
    const auto head = take<double>(5);
    const float step_m = take<float>(1)[0];
    const auto counts = take<uint32_t>(3);
    time_s = head[0];
    for (const uint64_t dot : take<uint64_t>(counts[0])) {
      const Vec2 steps = {static_cast<double>(dot & 0xFFFFU), static_cast<double>(dot >> 16U & 0xFFFFU)};
      dots.push_back(Vec2{head[3], head[4]} + steps * step_m);
    }
    lights = take<uint64_t>(2 * counts[1]);
    take<uint32_t>(counts[1]);
    take_bodies(counts[2]);
  }

  double time_s = 0;
  std::vector<Vec2> dots;
  std::vector<uint64_t> lights;
};

/// A session with a clock that the test moves, and pages that keep what they are sent.
template <class Kind>
class RigOf {
 public:
  struct Page {
    std::map<std::string, Json> latest;
    std::vector<SentFrame> frames;
    std::vector<SentBodies> parked;
    std::vector<SentBodies> stops;
    std::string layer;
    std::string map;
    bool acknowledges = true;
    size_t acknowledged = 0;
  };

  template <class Definition>
  explicit RigOf(const Definition& definition, const Venue& venue = small_town())
      : session(venue, definition,
                {[this] { return now_s_; },
                 [this](ViewerId viewer, const Message& message) { keep(pages[viewer], *message); }}) {}

  /// Joins, and looks at a square round the origin.
  Page& open(ViewerId viewer = 1, double half_m = 1000, double body_radius_m = 2000) {
    session.join(viewer);
    say({{"type", "region"},
         {"minX", -half_m},
         {"minY", -half_m},
         {"maxX", half_m},
         {"maxY", half_m},
         {"focusX", 0},
         {"focusY", 0},
         {"bodyRadius", body_radius_m}},
        viewer);
    return pages[viewer];
  }

  void say(const Json& command, ViewerId viewer = 1) { session.receive(viewer, command.dump()); }

  /// As a front would, with each piece of work taking a millisecond.
  void pass(double seconds) {
    const double until_s = now_s_ + seconds;
    while (now_s_ < until_s) {
      now_s_ = std::min(now_s_ + std::max(session.work(), 0.001), until_s);
      for (auto& [viewer, page] : pages) {
        for (; page.acknowledges && page.acknowledged < page.frames.size(); ++page.acknowledged)
          say({{"type", "ack"}}, viewer);
      }
    }
  }

  /// And stays there.
  void go_to(double since_eight_s) {
    say({{"type", "pause"}, {"paused", true}});
    say({{"type", "goto"}, {"time", kEightS + since_eight_s}});
    pass(0.2);
  }

  Json details(const char* kind, uint32_t id) {
    say({{"type", "select"}, {"kind", kind}, {"id", id}});
    pass(0.05);
    return pages[1].latest["details"];
  }

  double elapsed_s() const { return seconds_of(session.simulation().now() - session.simulation().start()); }

  std::map<ViewerId, Page> pages;
  Kind session;

 private:
  static void keep(Page& page, std::string_view message) {
    const auto kind = static_cast<MessageKind>(message.back());
    message.remove_suffix(1);
    if (kind == MessageKind::kFrame) page.frames.emplace_back(message);
    if (kind == MessageKind::kMap) page.map = message;
    if (kind == MessageKind::kLayer) page.layer = message.substr(0, message.size() - 1);
    if (kind == MessageKind::kParked || kind == MessageKind::kStops) {
      SentBodies& bodies = (kind == MessageKind::kParked ? page.parked : page.stops).emplace_back();
      bodies.rest = message;
      bodies.take_bodies(bodies.take<uint32_t>(1)[0]);
    }
    if (kind != MessageKind::kJson) return;
    const Json json = Json::parse(message);
    page.latest[json["type"]] = json;
  }

  double now_s_ = 0;
};

using Rig = RigOf<CitySession>;

}  // namespace boulevard::live
