#pragma once

#include <nanobind/nanobind.h>

#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "embed/hosted_run.hpp"

namespace boulevard::python {

/// A run that any Python thread may use. The engine works without the GIL, for one of them at a time.
class Handle {
 public:
  /// `source` is a scenario, or a run to copy.
  template <class Source>
  explicit Handle(const Source& source)
      : run_(source, [this](const std::string& text) { warnings_.push_back(text); }) {}

  /// What `work` takes and gives must hold no Python object.
  template <class Work>
  auto with_run(const Work& work) {
    const nanobind::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return work(run_);
  }

  std::vector<std::string> take_warnings() {
    return with_run([this](const HostedRun& /*unused*/) { return std::exchange(warnings_, {}); });
  }

 private:
  std::mutex mutex_;
  std::vector<std::string> warnings_;
  HostedRun run_;
};

/// The functions that give state in bulk.
void bind_readings(nanobind::class_<Handle>& handle);

/// Maps and feeds are not always in UTF-8, and paths need not be.
inline nanobind::str python_text(const std::string& text) {
  return nanobind::steal<nanobind::str>(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace"));
}

}  // namespace boulevard::python
