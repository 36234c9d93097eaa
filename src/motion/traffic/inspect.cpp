#include "motion/traffic/inspect.hpp"

#include "motion/carry/easings.hpp"
#include "motion/junctions/held_signals.hpp"
#include "motion/traffic/traffic_state.hpp"

namespace boulevard {

void Onlooker::ease_figures(Seen& seen, size_t first) const {
  if (!easings_.any(now_)) return;
  for (size_t k = first; k < seen.figures.size(); ++k) easings_.apply(seen.figures[k].pose, now_);
}

void Onlooker::see_vehicles(const Sight& sight, Seen& seen) const {
  const size_t first = seen.figures.size();
  const uint32_t most = traffic_.most_sections();
  VehicleSightView view = {traffic_.view(view_, now_),
                           sight,
                           {driver_.collect(seen.figures, most), driver_.collect(seen.specks, most)}};
  view.sight.roads = driver_.lend(sight.roads);
  driver_.each<see_vehicle>(view, traffic_.order.count(), kOnOneThread);
  driver_.settle();
  ease_figures(seen, first);
}

std::optional<Doings> Onlooker::vehicle_doings(AgentId agent) const {
  std::vector<VehicleGlimpse> found;
  std::vector<Traversal> steps;
  VehicleGlimpseView view = {traffic_.view(view_, now_), agent, driver_.collect(found, 1),
                             driver_.collect(steps, traffic_.steps.size() + kMostPassages + 2)};
  view.traffic.meeting.verges = verges_;
  driver_.each<glimpse_vehicle>(view, traffic_.order.count(), kOnOneThread);
  driver_.settle();
  if (found.empty()) return std::nullopt;
  const VehicleGlimpse& one = found.front();
  return Doings{one.figure,       {std::move(steps), one.start_m, one.end_m},
                one.has_goal,     one.wait,
                one.queued_ahead, one.waited_s};
}

uint32_t Onlooker::vehicles() const { return traffic_.order.count(); }

Table<RoadCensus> Onlooker::census() const {
  std::vector<SpeedOnRoad> speeds;
  driver_.each<note_speed>({traffic_.view(view_, now_), driver_.append(speeds, vehicles())}, vehicles(),
                           kOnOneThread);
  driver_.settle();
  Table<RoadCensus> roads(network_.roads.size());
  for (const auto& [id, speed_m_s] : speeds) {
    RoadCensus& road = roads[id];
    ++road.vehicles;
    road.standing += speed_m_s < driving::kStandingMs ? 1 : 0;
    road.summed_m_s += speed_m_s;
  }
  return roads;
}

Lights Onlooker::lights(SignalId id) const {
  const Signal& signal = network_.signals[id];
  if (driver_.gpu() != nullptr && lights_.empty()) lights_ = traffic_.lights;
  Lights lights = (driver_.gpu() != nullptr ? lights_ : traffic_.lights)[id];
  catch_up(signal, network_.signal_phases[signal.phases], settings_.fixed_time_signals || signal.fixed,
           lights, settings_.last_beat(now_));
  return lights;
}

}  // namespace boulevard
