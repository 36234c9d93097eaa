#include <array>

#include "network/compile.hpp"
#include "network/control/control.hpp"

namespace boulevard {
namespace {

/// The usual loss in light traffic, by the turn's rank.
constexpr std::array<float, 5> kGiveWayLossS = {0, 2, 2.5F, 3.5F, 4.5F};
constexpr float kStopLossS = 3;

/// The mean wait of a lone driver who comes at a random moment. Actuation cuts a fixed plan's by about half.
float signal_loss_s(const SignalPlan& plan, uint32_t group) {
  float cycle_s = 0;
  float red_s = 0;
  for (const SignalPhase& phase : plan.phases) {
    const float length_s = phase.fixed_s + plan.amber_s + plan.clearance_s;
    cycle_s += length_s;
    if ((phase.green >> group & 1U) == 0) red_s += length_s;
  }
  return red_s * red_s / ((plan.fixed ? 2 : 4) * cycle_s);
}

void estimate_waits(const JunctionSite& site, const SignalPlan& signal) {
  for (const TurnId id : site.junction.turns) {
    const Turn& turn = site.network.turns[id];
    site.network.movements[turn.movement].wait_s =
        kGiveWayLossS[turn.rank] + (turn.must_stop ? kStopLossS : 0) +
        (signal.phases.empty() ? 0 : signal_loss_s(signal, turn.signal_group));
  }
}

}  // namespace

void reckon_signal_waits(Network& network, const Signal& signal) {
  const Span<SignalPhase> phases = network.signal_phases[signal.phases];
  estimate_waits({network, network.junctions[signal.junction], {}},
                 {{phases.begin(), phases.end()}, signal.amber_s, signal.clearance_s, signal.fixed});
}

void assign_control(const StreetPlan& plan, const Driver& driver, Network& network) {
  network.signals.clear();
  for (const JunctionId id : IdRange<JunctionId>{0, network.junctions.count()}) {
    Junction& junction = network.junctions[id];
    junction.signal = {};
    if (junction.kind != JunctionKind::kSignal || junction.turns.empty()) continue;
    junction.signal = SignalId(network.signals.size());
    network.signals.push_back({id, {}});
  }

  Table<SignalPlan> plans(network.signals.size());
  driver.blocks(network.junctions.count(), 256, [&](uint32_t begin, uint32_t end) {
    for (const JunctionId id : IdRange<JunctionId>{begin, end - begin}) {
      const JunctionSite site = survey_junction(plan, network, id);
      assign_priority(site);
      const SignalId signal = site.junction.signal;
      estimate_waits(site, signal ? plans[signal] = plan_signal(site) : SignalPlan());
    }
  });

  for (uint32_t k = 0; k < plans.count(); ++k) {
    Signal& signal = network.signals[k];
    signal.phases = {network.signal_phases.count(), static_cast<uint32_t>(plans[k].phases.size())};
    signal.amber_s = plans[k].amber_s;
    signal.clearance_s = plans[k].clearance_s;
    network.signal_phases.insert(network.signal_phases.end(), plans[k].phases.begin(), plans[k].phases.end());
  }
}

}  // namespace boulevard
