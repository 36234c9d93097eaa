// State in bulk. Each array owns its memory, so it outlives the step and the simulation.

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>

#include <algorithm>
#include <map>
#include <variant>

#include "io/inspect/reach.hpp"
#include "io/results/segment_names.hpp"
#include "io/text/names.hpp"
#include "motion/onlooker.hpp"
#include "native/handle.hpp"

namespace boulevard::python {
namespace {

namespace nb = nanobind;

/// Named columns, which are filled without the GIL.
class Columns {
 public:
  using Texts = std::vector<std::string>;

  /// One value for each of the items.
  template <class Value, class Items, class Read>
  void add(const char* name, const Items& items, const Read& read) {
    std::vector<Value> values;
    values.reserve(items.size());
    for (const auto& item : items) values.push_back(static_cast<Value>(read(item)));
    columns_[name] = std::move(values);
  }
  /// Two values in a row for each.
  template <class Items, class Read>
  void add_pairs(const char* name, const Items& items, const Read& read) {
    std::vector<double> values(2 * items.size());
    size_t k = 0;
    for (const auto& item : items) {
      const auto [first, second] = read(item);
      values[k++] = first;
      values[k++] = second;
    }
    columns_[name] = std::move(values);
  }

  nb::dict to_python() && {
    nb::dict all;
    for (auto& [name, column] : columns_)
      all[name.c_str()] = std::visit([](auto& values) { return python_column(std::move(values)); }, column);
    return all;
  }

 private:
  static nb::object python_column(Texts texts) {
    nb::list list;
    for (const std::string& text : texts) list.append(python_text(text));
    return list;
  }
  template <class Value>
  static nb::object python_column(std::vector<Value> values) {
    auto kept = std::make_unique<std::vector<Value>>(std::move(values));
    const nb::capsule owner(kept.get(), [](void* held) noexcept {
      const std::unique_ptr<std::vector<Value>> freed(static_cast<std::vector<Value>*>(held));
    });
    std::vector<Value>& items = *kept.release();
    return nb::ndarray<nb::numpy, Value>(items.data(), {items.size()}, owner).cast();
  }

  std::map<std::string, std::variant<std::vector<double>, std::vector<int64_t>, Texts>> columns_;
};

std::vector<Whereabouts> places_of(const Simulation& simulation, bool people,
                                   Naming naming = Naming::kNamed) {
  return people ? simulation.people_places(naming) : simulation.vehicle_places();
}

Columns read_places(const Simulation& simulation, bool people) {
  const std::vector<Whereabouts> places = places_of(simulation, people, Naming::kNameless);
  Columns columns;
  columns.add_pairs("positions", places, [](const Whereabouts& place) { return to_vec2(place.centre); });
  return columns;
}

Columns read_ids(const Simulation& simulation, bool people) {
  Columns columns;
  columns.add<int64_t>("ids", places_of(simulation, people),
                       [&](const Whereabouts& place) { return simulation.agent_number(place.agent); });
  return columns;
}

Columns read_speeds(const Simulation& simulation, bool people) {
  Columns columns;
  columns.add<double>("speeds", places_of(simulation, people, Naming::kNameless),
                      [](const Whereabouts& place) { return place.speed_m_s; });
  return columns;
}

Columns read_names(const Simulation& simulation, bool people) {
  Columns columns;
  columns.add<std::string>("names", places_of(simulation, people),
                           [&](const Whereabouts& place) { return simulation.agent_name(place.agent); });
  return columns;
}

/// In the rows of `places_of`.
std::vector<Pose> poses_of(const Simulation& simulation, bool people) {
  const std::vector<Whereabouts> places = places_of(simulation, people);
  uint32_t agents = 0;
  for (const Whereabouts& place : places) agents = std::max(agents, place.agent.index + 1);
  std::vector<uint32_t> row_of(agents);
  for (uint32_t row = 0; row < places.size(); ++row) row_of[places[row].agent.index] = row;
  std::vector<Pose> poses(places.size());
  for (const Pose& pose : simulation.poses()) {
    if ((pose.kind == AgentKind::kPerson) == people && pose.section <= 1)
      poses[row_of[pose.agent.index]] = pose;
  }
  return poses;
}

Columns read_bodies(const Simulation& simulation, bool people) {
  const std::vector<Pose> poses = poses_of(simulation, people);
  Columns columns;
  columns.add_pairs("directions", poses, [](const Pose& pose) { return pose.heading; });
  columns.add_pairs("sizes", poses, [](const Pose& pose) { return pose.size; });
  columns.add<double>("elevations", poses, [](const Pose& pose) { return pose.z_m; });
  columns.add<int64_t>("levels", poses, [](const Pose& pose) { return pose.level; });
  columns.add<int64_t>("kinds", poses, [](const Pose& pose) { return pose.kind; });
  return columns;
}

Columns read_traffic(const Simulation& simulation) {
  const Table<RoadCensus> census = simulation.onlooker().census();
  Columns columns;
  columns.add<int64_t>("passed", simulation.passed(), [](uint32_t count) { return count; });
  columns.add<int64_t>("vehicles", census, [](const RoadCensus& road) { return road.vehicles; });
  columns.add<int64_t>("queued", census, [](const RoadCensus& road) { return road.standing; });
  columns.add<double>("summed_m_s", census, [](const RoadCensus& road) { return road.summed_m_s; });
  return columns;
}

Columns read_roads(const Simulation& simulation) {
  const Network& network = simulation.network();
  const SegmentNames names(simulation.plan(), network);
  const Table<Road>& roads = network.roads;
  Columns columns;
  columns.add<std::string>("segments", roads, [&](const Road& road) { return names.of(road.street); });
  columns.add<std::string>("names", roads, [&](const Road& road) {
    return simulation.plan().ways[network.streets[road.street].way].name;
  });
  columns.add<int64_t>("forward", roads, [&](const Road& road) {
    const RoadId forward = network.streets[road.street].forward;
    return forward && &roads[forward] == &road;
  });
  columns.add<double>("lengths", roads, [](const Road& road) { return road.path.length_m; });
  columns.add<double>("lane_m", roads, [&](const Road& road) { return car_lane_m(network, road); });
  return columns;
}

/// A movement that a phase lets go.
struct Green {
  uint32_t signal = 0;
  uint32_t phase = 0;
  MovementId movement;
};

Columns read_signals(const Simulation& simulation) {
  const Network& network = simulation.network();
  std::vector<Green> greens;
  for (uint32_t id = 0; id < network.signals.count(); ++id) {
    const Signal& signal = network.signals[id];
    for (uint32_t phase = 0; phase < signal.phases.count; ++phase) {
      const auto first = static_cast<ptrdiff_t>(greens.size());
      for (const TurnId turn_id : network.junctions[signal.junction].turns) {
        const Turn& turn = network.turns[turn_id];
        const auto is_listed = [&](const Green& green) { return green.movement == turn.movement; };
        const bool goes = (network.signal_phases[signal.phases][phase].green >> turn.signal_group & 1U) != 0;
        if (goes && std::none_of(greens.begin() + first, greens.end(), is_listed))
          greens.push_back({id, phase, turn.movement});
      }
    }
  }
  Columns columns;
  columns.add_pairs("places", network.signals, [&](const Signal& signal) {
    return simulation.plan().projection.to_lon_lat(to_vec2(network.junctions[signal.junction].centre));
  });
  columns.add<int64_t>("phases", network.signals, [](const Signal& signal) { return signal.phases.count; });
  columns.add<int64_t>("signal", greens, [](const Green& green) { return green.signal; });
  columns.add<int64_t>("phase", greens, [](const Green& green) { return green.phase; });
  columns.add<int64_t>("from", greens,
                       [&](const Green& green) { return network.movements[green.movement].from.index; });
  columns.add<int64_t>("to", greens,
                       [&](const Green& green) { return network.movements[green.movement].to.index; });
  return columns;
}

Columns read_lights(const Simulation& simulation) {
  const Onlooker onlooker = simulation.onlooker();
  std::vector<Lights> all;
  for (const SignalId id : IdRange<SignalId>{0, simulation.network().signals.count()})
    all.push_back(onlooker.lights(id));
  Columns columns;
  columns.add<int64_t>("phases", all, [](const Lights& lights) { return lights.phase; });
  columns.add<int64_t>("stages", all, [](const Lights& lights) { return lights.stage; });
  return columns;
}

using Pairs = nb::ndarray<const double, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;

Columns convert(const Projection& projection, const Pairs& pairs, bool to_degrees) {
  std::vector<Vec2> given(pairs.shape(0));
  for (size_t k = 0; k < given.size(); ++k) given[k] = {pairs(k, 0), pairs(k, 1)};
  Columns columns;
  if (to_degrees) {
    columns.add_pairs("pairs", given, [&](Vec2 at) { return projection.to_lon_lat(at); });
  } else {
    columns.add_pairs("pairs", given, [&](Vec2 at) { return projection.to_plane({at.x, at.y}); });
  }
  return columns;
}

template <class... Arguments>
void bind_columns(nb::class_<Handle>& handle, const char* name,
                  Columns (*read)(const Simulation&, Arguments...)) {
  handle.def(name, [read](Handle& self, Arguments... arguments) {
    return self.with_run([&](const HostedRun& run) { return read(run.simulation(), arguments...); })
        .to_python();
  });
}

}  // namespace

void bind_readings(nb::class_<Handle>& handle) {
  bind_columns(handle, "places", read_places);
  bind_columns(handle, "ids", read_ids);
  bind_columns(handle, "speeds", read_speeds);
  bind_columns(handle, "names", read_names);
  bind_columns(handle, "bodies", read_bodies);
  bind_columns(handle, "traffic", read_traffic);
  bind_columns(handle, "roads", read_roads);
  bind_columns(handle, "signals", read_signals);
  bind_columns(handle, "lights", read_lights);
  const auto projection_of = [](Handle& self) {
    return self.with_run([](const HostedRun& run) { return run.simulation().plan().projection; });
  };
  handle.def("projection", [projection_of](Handle& self) { return projection_of(self).proj_string(); });
  handle.def("convert", [projection_of](Handle& self, const Pairs& pairs, bool to_degrees) {
    return convert(projection_of(self), pairs, to_degrees).to_python();
  });
}

}  // namespace boulevard::python
