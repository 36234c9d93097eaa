#include <algorithm>
#include <map>
#include <string>

#include "fuzz/harness.hpp"
#include "io/gtfs/read_gtfs.hpp"
#include "plan/town.hpp"

namespace boulevard::fuzz {
namespace {

/// A line that starts with "==" names the file that follows it.
std::map<std::string, std::string> files_in(std::string_view text) {
  std::map<std::string, std::string> files;
  std::string* file = &files[""];
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.starts_with("==")) {
      file = &files[std::string(line.substr(2))];
    } else {
      file->append(line).push_back('\n');
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return files;
}

const char* fault_of_run(const Timetable& timetable, RunId id) {
  const TransitRun& run = timetable.runs[id];
  const Pattern& pattern = timetable.pattern_of(id);
  if (pattern.shape.size() < 2 || pattern.calls.size() < (pattern.enters || pattern.leaves ? 1U : 2U))
    return "a pattern that is too short";
  if (id.index > 0 && run.start_s < timetable.runs[id.index - 1].start_s) return "runs out of order";
  int32_t latest_s = run.start_s;
  for (uint32_t k = 0; k < pattern.calls.size(); ++k) {
    const Call& call = pattern.calls[k];
    if (call.stop.index >= timetable.stops.count()) return "a call at no stop";
    if (k > 0 && (call.stop == pattern.calls[k - 1].stop || !(call.shape_m >= pattern.calls[k - 1].shape_m)))
      return "calls out of order";
    if (timetable.arrive_s(id, k) < latest_s || timetable.depart_s(id, k) < timetable.arrive_s(id, k))
      return "a time that falls";
    latest_s = timetable.depart_s(id, k);
  }
  return run.end_s < latest_s ? "an end before the last call" : "";
}

}  // namespace
}  // namespace boulevard::fuzz

/// The bytes are a feed's files, for a small town.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  namespace fuzz = boulevard::fuzz;
  namespace gtfs = boulevard::gtfs;
  static const boulevard::StreetPlan town = boulevard::generate_town(0.6);
  fuzz::accept_or_refuse([&] {
    const boulevard::Timetable timetable =
        gtfs::read_gtfs(gtfs::source_of_texts(fuzz::files_in(fuzz::as_text(bytes, size))), town, {})
            .timetable;
    for (uint32_t run = 0; run < timetable.runs.count(); ++run)
      fuzz::stop_at(fuzz::fault_of_run(timetable, boulevard::RunId(run)));
  });
  return 0;
}
