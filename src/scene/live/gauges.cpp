#include "scene/live/gauges.hpp"

#include <algorithm>

#include "network/edits/remap.hpp"

namespace boulevard::live {
namespace {

constexpr Tick kReadingTicks = 20;
constexpr auto kReadingS = static_cast<float>(seconds_of(kReadingTicks));
constexpr float kSpeedFade = 1 - kReadingS / 30;
constexpr float kFlowFade = 1 - kReadingS / 300;
/// A sum that has faded below this is forgotten.
constexpr float kFaintest = 0.05F;
/// One vehicle in the first seconds is no flow of thousands an hour.
constexpr float kShortestCountS = 30;
/// Wanderers start at rest, which is no jam to remember.
constexpr Tick kPullingAwayTicks = 100;
constexpr size_t kMostReadings = 240;

// The ends of the layers' scales.
constexpr double kTopFlowPerHour = 2400;
constexpr double kTopDensityM2 = 2;

}  // namespace

char layer_byte(double share) {
  return static_cast<char>(static_cast<uint8_t>(1 + std::round(254 * std::clamp(share, 0.0, 1.0))));
}

Gauges::Gauges(const Network& network, const Onlooker& onlooker, Tick start)
    : network_(&network), roads_(network.roads.size()), history_ticks_(kReadingTicks) {
  read(onlooker, start);
}

void Gauges::observe(const Events& events, const Onlooker& onlooker, Tick tick) {
  for (const LeftRoad& left : events.left_road) roads_[left.road].passed += left.turn || left.whole ? 1 : 0;
  passed_over_s_ += kTickS;
  if (tick % kSampleTicks == 0) crowds_ = events.walkway_samples;
  if (tick + 1 == latest_.at + kReadingTicks) read(onlooker, tick + 1);
}

void Gauges::remap(const Remap& remap, const Onlooker& onlooker) {
  network_ = &remap.after();
  roads_ = remapped<RoadId>(roads_, remap, network_->roads.size());
  census_ = onlooker.census();
  for (WalkwaySample& sample : crowds_) sample.walkway = remap(sample.walkway);
  std::erase_if(crowds_, [](const WalkwaySample& sample) { return !sample.walkway; });
}

void Gauges::read(const Onlooker& onlooker, Tick now) {
  census_ = onlooker.census();
  latest_ = {now, onlooker.vehicles(), 0, onlooker.people()};
  const bool starting = history_.empty() || now - history_.front().at < kPullingAwayTicks;
  double summed_m_s = 0;
  for (uint32_t k = 0; k < roads_.count(); ++k) {
    RoadSums& sums = roads_[k];
    if (starting || sums.vehicles < kFaintest) sums.vehicles = sums.speeds_m_s = 0;
    sums.vehicles = sums.vehicles * kSpeedFade + static_cast<float>(census_[k].vehicles);
    sums.speeds_m_s = sums.speeds_m_s * kSpeedFade + census_[k].summed_m_s;
    sums.passed = sums.passed < kFaintest ? 0 : sums.passed * kFlowFade;
    latest_.standing += census_[k].standing;
    summed_m_s += census_[k].summed_m_s;
  }
  passed_over_s_ *= kFlowFade;
  latest_.mean_speed_kmh = to_kmh(summed_m_s / std::max(latest_.vehicles, 1U));

  if (!history_.empty() && now - history_.back().at < history_ticks_) return;
  history_.push_back(latest_);
  if (history_.size() <= kMostReadings) return;
  for (size_t k = 0; k <= kMostReadings / 2; ++k) history_[k] = history_[2 * k];
  history_.resize(kMostReadings / 2 + 1);
  history_ticks_ *= 2;
}

double Gauges::speed_m_s(RoadId road) const {
  const RoadSums& sums = roads_[road];
  return sums.vehicles < kFaintest ? -1 : sums.speeds_m_s / sums.vehicles;
}

double Gauges::flow_per_hour(RoadId road) const {
  return 3600 * roads_[road].passed / std::max(passed_over_s_, kShortestCountS);
}

Message Gauges::layer_message(LayerKind kind) const {
  std::string bytes(kind == LayerKind::kDensity ? network_->walkways.size() : roads_.size(), 0);
  if (kind == LayerKind::kDensity) {
    for (const WalkwaySample& sample : crowds_) {
      bytes[sample.walkway.index] = layer_byte(std::sqrt(sample.peak_density_m2 / kTopDensityM2));
    }
  }
  for (uint32_t k = 0; k < roads_.count() && kind != LayerKind::kDensity; ++k) {
    if (kind == LayerKind::kSpeed && speed_m_s(RoadId(k)) >= 0) {
      bytes[k] = layer_byte(speed_m_s(RoadId(k)) / network_->roads[k].speed_m_s);
    } else if (kind == LayerKind::kFlow && roads_[k].passed > 0) {
      bytes[k] = layer_byte(std::sqrt(flow_per_hour(RoadId(k)) / kTopFlowPerHour));
    }
  }
  bytes += static_cast<char>(kind);
  return seal(std::move(bytes), MessageKind::kLayer);
}

}  // namespace boulevard::live
