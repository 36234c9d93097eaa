#include "motion/motion_state.hpp"

#include "motion/crowd/state.hpp"

namespace boulevard {

Motion::State::State(std::shared_ptr<const Network> city, const MotionSettings& chosen, Driver threads,
                     OpenGpu open_gpu)
    : gpu(open_gpu),
      network(std::move(city)),
      settings(chosen),
      driver(std::move(threads)),
      now(chosen.start),
      meeting(*network),
      traffic(*network),
      obstacles(*network),
      handover(*network) {}

Beat Motion::State::beat() {
  return {*network, settings, {driver, gpu.queue()}, meeting, events, clock, now, gpu.network()};
}

void Motion::State::obey_commands() {
  if (!pending.road_times_s.empty()) traffic.set_road_times(std::move(pending.road_times_s));
  for (const StartLeg& leg : pending.starts) {
    if (leg.kind != AgentKind::kPerson) traffic.start(beat(), leg);
  }
  crowd.start(beat(), pending.starts);
  for (const ChangeRoute& change : pending.reroutes) traffic.change_route(change);
  for (const Redirect& redirect : pending.redirects) traffic.redirect(redirect);
  crowd.take_detours(beat(), pending.detours);
  pending = {};
  clock.lap("commands");
}

void Motion::State::decide() {
  const Beat on = beat();
  obey_commands();
  meeting.clear(on.driver);
  on.driver.beside([&] { crowd.announce(on); }, [&] { traffic.advance(on); });
  List<const VehicleBody> near_people;
  on.driver.beside([&] { near_people = traffic.decide(on); }, [&] { crowd.gather(on); });
  if (obstacles.any()) {
    traffic.conclude(on);
    crowd.steer(on, obstacles.heed(on, traffic.state()));
  } else {
    on.driver.beside([&] { traffic.conclude(on); }, [&] { crowd.steer(on, near_people); });
  }
}

void Motion::State::make_owed_moves() {
  const Beat on = beat();
  for (; moves_owed > 0; --moves_owed) {
    traffic.move(on);
    crowd.move(on);
  }
}

void Motion::State::tick_on_cpu() {
  if (now % kTicksPerBeat == 0) decide();
  ++moves_owed;
  make_owed_moves();
}

void Motion::State::tick_on_gpu() {
  if (now % kTicksPerBeat == 0) {
    GpuQueue& queue = *gpu.queue();
    queue.start_round();
    clock.lap("waiting for the GPU");
    make_owed_moves();
    decide();
    queue.launch();
    clock.lap("launching");
  }
  ++moves_owed;
}

Beat Motion::State::present() {
  beat().driver.settle();
  make_owed_moves();
  return beat();
}

template <class Visit>
void Motion::State::for_each_buffer(const Visit& visit) {
  const auto visit_all = [&](auto&... buffers) { (visit(buffers), ...); };
  meeting.for_each_buffer(visit_all);
  traffic.state().for_each_buffer(visit_all);
  crowd.state().for_each_buffer(visit_all);
}

void Motion::State::move_to_gpu() {
  if (!gpu.is_wanted() || gpu.queue() != nullptr) return;
  GpuQueue& queue = gpu.take(*network, [this] {
    for_each_buffer([](auto& buffer) { buffer.learn_count(); });
    traffic.state().for_each_count([this](auto&... counts) { ((counts = gpu.queue()->known(counts)), ...); });
  });
  for_each_buffer([&](auto& buffer) { buffer.move_to(queue); });
}

void Motion::State::move_home() {
  if (gpu.queue() == nullptr) return;
  present().driver.settle();
  for_each_buffer([](auto& buffer) { buffer.move_home(); });
  gpu.leave();
}

}  // namespace boulevard
