// The private module under the package. Values come as text, and `_core.pyi` has the types.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include <system_error>

#include "base/error.hpp"
#include "io/formats.hpp"
#include "io/text/times.hpp"
#include "native/handle.hpp"

namespace boulevard::python {
namespace {

namespace nb = nanobind;

/// A key, its value as bytes, and what the caller wrote for the key.
using Triples = std::vector<std::tuple<std::string, nb::bytes, std::string>>;

std::string text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

GivenSettings settings_of(const Triples& triples) {
  GivenSettings settings;
  for (const auto& [key, value, label] : triples) settings.push_back({key, text_of(value), label});
  return settings;
}

Scenario scenario_of(const nb::bytes& input, const Triples& settings, const std::vector<Triples>& edits) {
  std::vector<GivenSettings> given_edits;
  given_edits.reserve(edits.size());
  for (const Triples& edit : edits) given_edits.push_back(settings_of(edit));
  return scenario_with(text_of(input), settings_of(settings), given_edits);
}

void raise_in_python(const std::exception_ptr& thrown, void* input_error) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(static_cast<PyObject*>(input_error), python_text(error.what()).ptr());
  } catch (const std::system_error& error) {
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), python_text(error.what())).ptr());
  }
}

void bind_scenarios(nb::module_& module) {
  module.def("load", [](const nb::bytes& input, const Triples& settings, const std::vector<Triples>& edits,
                        bool detail) {
    Scenario scenario = scenario_of(input, settings, edits);
    scenario.run.in_detail = detail;
    const nb::gil_scoped_release released;
    return std::make_unique<Handle>(scenario);
  });
  module.def("pack", [](const nb::bytes& input, const Triples& settings, const std::vector<Triples>& edits) {
    const PackedScenario packed = pack_scenario(scenario_of(input, settings, edits));
    std::vector<std::pair<std::filesystem::path, std::filesystem::path>> files;
    files.reserve(packed.files.size());
    for (const PackedFile& file : packed.files) files.emplace_back(file.name, file.path);
    return std::pair(python_text(packed.toml), files);
  });
  module.def("clock", [](double seconds) {
    return format_time_of_day(
        ticks_of(static_cast<double>(HostedRun::frames_in(seconds)) * physics::kFrameS));
  });
}

void bind_steps(nb::class_<Handle>& handle) {
  handle.def("clone", [](Handle& self) {
    return self.with_run([](const HostedRun& run) { return std::make_unique<Handle>(run); });
  });
  handle.def("take_frames", [](Handle& self, double seconds) {
    return self.with_run([&](HostedRun& run) { return run.take_frames(seconds); });
  });
  handle.def("step",
             [](Handle& self, uint64_t frames) { self.with_run([&](HostedRun& run) { run.step(frames); }); });
  handle.def("step_towards_end", [](Handle& self, uint32_t ticks) {
    self.with_run([&](HostedRun& run) { run.step_towards_end(ticks); });
  });
  handle.def("time_s",
             [](Handle& self) { return self.with_run([](const HostedRun& run) { return run.time_s(); }); });
  handle.def("finished", [](Handle& self) {
    return self.with_run([](const HostedRun& run) { return run.simulation().finished(); });
  });
  handle.def("map_changes", [](Handle& self) {
    return self.with_run([](const HostedRun& run) { return run.map_changes(); });
  });
  handle.def("take_warnings", [](Handle& self) {
    nb::list texts;
    for (const std::string& text : self.take_warnings()) texts.append(python_text(text));
    return texts;
  });
  handle.def("summary", [](Handle& self) {
    return python_text(
        self.with_run([](const HostedRun& run) { return to_json(report_on_run(run.loaded())); }));
  });
  handle.def(
      "write",
      [](Handle& self, const std::optional<std::filesystem::path>& folder) {
        self.with_run([&](HostedRun& run) { run.write(folder); });
      },
      nb::arg().none());
}

void bind_orders(nb::class_<Handle>& handle) {
  handle.def("add_trips", [](Handle& self, const nb::bytes& table, const std::string& name) {
    const std::string text = text_of(table);
    return self.with_run([&](HostedRun& run) { return run.add_trips(text, name); });
  });
  handle.def("add_edit", [](Handle& self, const Triples& edit) {
    const GivenSettings settings = settings_of(edit);
    return self.with_run([&](HostedRun& run) { return run.add_edit(settings); });
  });
  handle.def("remove_edit",
             [](Handle& self, uint32_t id) { self.with_run([&](HostedRun& run) { run.remove_edit(id); }); });
  handle.def(
      "hold_signal",
      [](Handle& self, int64_t signal, std::optional<int64_t> phase) {
        self.with_run([&](HostedRun& run) { run.hold_signal(signal, phase); });
      },
      nb::arg(), nb::arg().none());
  handle.def("drive",
             [](Handle& self, uint32_t vehicle, double steer, double throttle, double brake, bool handbrake) {
               const auto controls = physics::Controls::of(steer, throttle, brake, handbrake);
               return self.with_run([&](HostedRun& run) { return run.drive(vehicle, controls); });
             });
  handle.def("hand_back", [](Handle& self, uint32_t vehicle) {
    self.with_run([&](HostedRun& run) { run.hand_back(vehicle); });
  });
  handle.def("roads_at", [](Handle& self, const Triples& place) {
    const GivenSettings settings = settings_of(place);
    nb::list roads;
    for (const RoadId road : self.with_run([&](const HostedRun& run) { return run.roads_at(settings); }))
      roads.append(road.index);
    return roads;
  });
  handle.def("signal_at", [](Handle& self, const std::string& place) {
    return self.with_run([&](const HostedRun& run) { return run.signal_at(place).index; });
  });
  handle.def(
      "route", [](Handle& self, const std::string& mode, const std::string& from, const std::string& to) {
        return python_text(self.with_run([&](const HostedRun& run) { return run.route(mode, from, to); }));
      });
}

}  // namespace
}  // namespace boulevard::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the macro has it so
NB_MODULE(_core, module) {
  namespace python = boulevard::python;
  nanobind::set_leak_warnings(false);  // A notebook or a worker may keep a simulation to the end.
  module.attr("version") = std::string(boulevard::program_version());
  PyObject* const input_error = PyErr_NewExceptionWithDoc(
      "boulevard.InputError",
      "Something wrong with what was given. The message names the place and the cause.", PyExc_ValueError,
      nullptr);
  module.attr("InputError") = nanobind::handle(input_error);
  nanobind::register_exception_translator(python::raise_in_python, input_error);

  nanobind::class_<python::Handle> handle(module, "Handle");
  python::bind_scenarios(module);
  python::bind_steps(handle);
  python::bind_orders(handle);
  python::bind_readings(handle);
}
