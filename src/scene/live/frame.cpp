#include "scene/live/frame.hpp"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

namespace boulevard::live {
namespace {

constexpr double kFarthestM = 500'000;
/// Half the longest vehicle, and the way that it comes between two frames.
constexpr double kBodyMarginM = 12;
/// How far a vehicle can be from its road, but for the turn into it: its length, and a beat's travel.
constexpr double kOffRoadM = 35;
constexpr float kDotSpeedUnitMs = 0.5F;

bool holds(const Box& box, Vec2 at) {
  return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y && at.y <= box.high.y;
}

double squared_distance(Vec2 a, Vec2 b) { return dot(b - a, b - a); }

double squared_distance(const Box& box, Vec2 at) {
  return squared_distance(at,
                          {std::clamp(at.x, box.low.x, box.high.x), std::clamp(at.y, box.low.y, box.high.y)});
}

Speck speck_of(const Pose& pose) { return {pose.centre, pose.heading * pose.speed_m_s, pose.z_m, pose.kind}; }

/// Appends numbers as they lie in memory, which is little-endian on every target.
class Packer {
 public:
  explicit Packer(size_t most_bytes) { bytes_.reserve(most_bytes); }

  template <class T>
  void put(T value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
  template <class T, class Item, class Get>
  void column(const std::vector<Item>& items, const Get& get) {
    size_t at = bytes_.size();
    bytes_.resize(at + items.size() * sizeof(T));
    for (const Item& item : items) {
      const auto value = static_cast<T>(get(item));
      std::memcpy(&bytes_[at], &value, sizeof value);
      at += sizeof value;
    }
  }
  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

/// Lays 65,536 steps each way over all the specks.
struct DotGrid {
  explicit DotGrid(const std::vector<Speck>& specks) {
    Box box;
    for (const Speck& speck : specks) box.add(to_vec2(speck.at));
    if (specks.empty()) return;
    origin = box.low;
    step_m = static_cast<float>(std::max({box.high.x - box.low.x, box.high.y - box.low.y, 1.0}) / 65534);
  }

  uint64_t words_of(const Speck& speck) const {
    const auto byte = [](float value) {
      return static_cast<uint64_t>(
          static_cast<uint8_t>(static_cast<int>(std::clamp(value, -127.0F, 127.0F) + 256.5F)));
    };
    const Vec2 steps = (to_vec2(speck.at) - origin) * (1.0 / step_m) + Vec2{0.5, 0.5};
    return static_cast<uint64_t>(static_cast<uint32_t>(steps.x) | static_cast<uint32_t>(steps.y) << 16U) |
           byte(speck.velocity.x / kDotSpeedUnitMs) << 32U | byte(speck.velocity.y / kDotSpeedUnitMs) << 40U |
           static_cast<uint64_t>(speck.kind) << 48U | byte(speck.z_m) << 56U;
  }

  Vec2 origin;
  float step_m = 1;
};

void pack_bodies(Packer& out, const std::vector<Figure>& figures, const std::vector<uint32_t>& looks) {
  using F = const Figure&;
  out.column<uint32_t>(figures, [](F f) { return f.pose.agent.index; });
  out.column<float>(figures, [](F f) { return to_vec2(f.pose.centre).x; });
  out.column<float>(figures, [](F f) { return to_vec2(f.pose.centre).y; });
  out.column<float>(figures, [](F f) { return f.pose.z_m; });
  out.column<float>(figures, [](F f) { return maths::atan2(f.pose.heading.y, f.pose.heading.x); });
  out.column<float>(figures, [](F f) { return f.pose.speed_m_s; });
  out.column<float>(figures, [](F f) { return f.pose.travelled_m; });
  if (looks.empty()) out.column<uint32_t>(figures, [](F f) { return f.pose.agent.index; });
  out.column<uint32_t>(looks, [](uint32_t look) { return look; });
  out.column<uint16_t>(figures, [](F f) { return std::round(f.pose.size.length_m * 100); });
  out.column<uint16_t>(figures, [](F f) { return std::round(f.pose.size.width_m * 100); });
  out.column<uint8_t>(figures, [](F f) { return f.pose.kind; });
  out.column<uint8_t>(figures, [](F f) { return f.lamps; });
  out.column<int8_t>(figures, [](F f) { return f.pose.level; });
}

}  // namespace

Region region_of(const Json& command) {
  const auto metres = [&](const char* key) {
    return std::clamp(command.at(key).get<double>(), -kFarthestM, kFarthestM);
  };
  return {box_of({metres("minX"), metres("minY")}, {metres("maxX"), metres("maxY")}),
          {metres("focusX"), metres("focusY")},
          std::max(metres("bodyRadius"), 0.0)};
}

Lookout::Lookout(const Network& network) : network_(&network), reaches_(network.roads.size()) {
  std::vector<float> turn_m(network.roads.size());
  for (const Turn& turn : network.turns) {
    float& longest_m = turn_m[network.lanes[turn.to].road.index];
    longest_m = std::max(longest_m, turn.path.length_m);
  }
  for (const Road& road : network.roads) {
    Box box;
    for (const PathPoint& point : network.line(road.path)) box.add(to_vec2(point.at));
    road_boxes_.push_back(box.grown(kOffRoadM + road.path.width_m + turn_m[road_boxes_.size()]));
  }
}

void Lookout::look(const Onlooker& onlooker, const Region& region, Frame& frame) {
  const Box box = region.box.grown(kBodyMarginM);
  const double near_m2 = maths::square(region.body_radius_m);
  for (size_t k = 0; k < reaches_.size(); ++k) {
    const bool near = squared_distance(road_boxes_[k], region.focus) < near_m2;
    reaches_[k] = !road_boxes_[k].meets(box) ? Sight::kHidden : near ? Sight::kNear : Sight::kFar;
  }
  const Sight sight = {to_point(box.low), to_point(box.high), to_point(region.focus),
                       static_cast<float>(region.body_radius_m), reaches_};
  frame.seen.figures.clear();
  frame.seen.specks.clear();
  onlooker.see_vehicles(sight, frame.seen);
  onlooker.see_people(sight, frame.seen);

  constexpr double kJunctionReachM = 80;
  frame.signals.clear();
  for (uint32_t k = 0; k < network_->signals.count() && region.body_radius_m > 0; ++k) {
    const Vec2 at = to_vec2(network_->junctions[network_->signals[k].junction].centre);
    if (!holds(box.grown(kJunctionReachM), at)) continue;
    if (distance(at, region.focus) > region.body_radius_m + kJunctionReachM) continue;
    const Lights lights = onlooker.lights(SignalId(k));
    frame.signals.push_back({SignalId(k), lights.green, amber_groups(lights)});
  }
}

void carry_on(Seen& seen, float seconds) {
  for (Figure& figure : seen.figures) {
    figure.pose.centre = figure.pose.centre + figure.pose.heading * (figure.pose.speed_m_s * seconds);
    figure.pose.travelled_m += figure.pose.speed_m_s * seconds;
  }
  for (Speck& speck : seen.specks) speck.at = speck.at + speck.velocity * seconds;
}

void fit_to_region(Seen& seen, const Region& region, AgentId kept) {
  const Box box = region.box.grown(kBodyMarginM);
  const auto remoteness = [&](const Figure& figure) {
    if (figure.pose.agent == kept) return -2.0;
    return is_transit(figure.pose.kind) ? -1 : squared_distance(to_vec2(figure.pose.centre), region.focus);
  };
  std::vector<Figure>& figures = seen.figures;
  auto end = std::partition(figures.begin(), figures.end(), [&](const Figure& figure) {
    if (figure.pose.agent == kept) return true;
    return holds(box, to_vec2(figure.pose.centre)) &&
           remoteness(figure) < maths::square(region.body_radius_m);
  });
  if (static_cast<size_t>(end - figures.begin()) > kMostBodies) {
    std::nth_element(figures.begin(), figures.begin() + kMostBodies, end,
                     [&](const Figure& a, const Figure& b) { return remoteness(a) < remoteness(b); });
    end = figures.begin() + kMostBodies;
  }
  std::for_each(end, figures.end(),
                [&](const Figure& figure) { seen.specks.push_back(speck_of(figure.pose)); });
  figures.erase(end, figures.end());
  std::erase_if(seen.specks, [&](const Speck& speck) { return !holds(box, to_vec2(speck.at)); });
}

Message frame_message(const Frame& frame) {
  const Seen& seen = frame.seen;
  const DotGrid grid(seen.specks);
  Packer out(64 + 8 * seen.specks.size() + 20 * frame.signals.size() + 39 * seen.figures.size());
  for (const double value : {frame.time_s, frame.pace, frame.interval_s, grid.origin.x, grid.origin.y}) {
    out.put(value);
  }
  out.put(grid.step_m);
  for (const size_t count : {seen.specks.size(), frame.signals.size(), seen.figures.size()}) {
    out.put(static_cast<uint32_t>(count));
  }
  out.column<uint64_t>(seen.specks, [&](const Speck& speck) { return grid.words_of(speck); });
  for (const SignalSeen& signal : frame.signals) {
    out.put(signal.green);
    out.put(signal.amber);
  }
  out.column<uint32_t>(frame.signals, [](const SignalSeen& signal) { return signal.id.index; });
  pack_bodies(out, seen.figures, frame.looks);
  return seal(out.take(), MessageKind::kFrame);
}

Message bodies_message(const std::vector<Figure>& figures, const std::vector<uint32_t>& looks,
                       MessageKind kind) {
  Packer out(8 + 39 * figures.size());
  out.put(static_cast<uint32_t>(figures.size()));
  pack_bodies(out, figures, looks);
  return seal(out.take(), kind);
}

}  // namespace boulevard::live
