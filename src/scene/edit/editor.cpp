#include "scene/edit/editor.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "base/random.hpp"
#include "plan/edits/edit_keys.hpp"
#include "scene/edit/edit_json.hpp"
#include "scene/edit/spots.hpp"
#include "simulation/edit_timeline.hpp"

namespace boulevard::live {
namespace {

constexpr size_t kMostLiveEdits = 1000;

const char* standing_of(const RunEdit& each, Tick now) {
  const bool is_over = each.withdrawn || (each.edit.end_s && ticks_of(*each.edit.end_s) <= now);
  if (is_over) return each.stage == EditStage::kOff ? "over" : "going";
  if (ticks_of(each.edit.start_s.value_or(0)) > now) return "later";
  return each.stage == EditStage::kOn ? "on" : "coming";
}

/// Without the "edit 3: " that says where in a file it is.
std::string bare_reason(const InputError& error) {
  const std::string text = error.what();
  const size_t colon = text.find(": ");
  return colon == std::string::npos ? text : text.substr(colon + 2);
}

/// Edits are made just before a beat, which is at most 0.4 s away.
void go_to_beat(Simulation& simulation) {
  while (simulation.now() % kTicksPerBeat != 0 || simulation.frames_since_tick() > 0) simulation.tick();
}

void add_live_edit(Simulation& simulation, const Edit& edit) {
  if (simulation.edit_timeline().edits().size() >= kMostLiveEdits)
    throw InputError("there are too many edits");
  go_to_beat(simulation);
  try {
    simulation.add_edit(edit);
  } catch (const InputError& error) {
    throw InputError(bare_reason(error));
  }
}

/// Takes back the last that passes a test, and gives it.
template <class Test>
Edit remove_live_edit(Simulation& simulation, const Test& is_it) {
  go_to_beat(simulation);
  const std::vector<RunEdit>& all = simulation.edit_timeline().edits();
  const auto found = std::find_if(all.rbegin(), all.rend(),
                                  [&](const RunEdit& each) { return !each.withdrawn && is_it(each); });
  if (found == all.rend()) throw InputError("that edit has already been taken back");
  Edit edit = found->edit;
  try {
    simulation.remove_edit(found->id);
  } catch (const InputError& error) {
    throw InputError("a later edit needs this one, and would then fail: " + bare_reason(error));
  }
  return edit;
}

}  // namespace

bool Editor::takes(const std::string& type) {
  return type == "spot" || type == "stretch" || type == "stops" || type == "edit" || type == "removeEdit" ||
         type == "undo" || type == "saveScenario";
}

Message Editor::obey(Simulation& simulation, const std::string& type, const Json& command) {
  Json body = {{"ticket", command.at("ticket")}};
  try {
    body["answer"] = answer(simulation, type, command);
  } catch (const InputError& error) {
    body["error"] = error.what();
  } catch (const Json::exception& error) {
    body["error"] = error.what();
  } catch (const std::system_error& error) {
    body["error"] = error.what();
  }
  return json_message("editAnswer", std::move(body));
}

Json Editor::answer(Simulation& simulation, const std::string& type, const Json& command) {
  if (type == "spot") return spot_json(simulation.edit_timeline().city(), command);
  if (type == "stretch") return stretch_json(simulation.edit_timeline().city(), command);
  if (type == "saveScenario") return save(simulation, command);
  Json stops = Json::array();
  if (type == "stops") {
    for (const TransitStop& stop : simulation.plan().timetable.stops) stops.push_back(point_json(stop.at));
  } else if (type == "edit") {
    Deed deed = {edit_of(command.at("edit"), simulation.plan().projection)};
    add_live_edit(simulation, deed.edit);
    deeds_.push_back(std::move(deed));
  } else if (type == "removeEdit") {
    const auto id = command.at("id").get<double>();
    deeds_.push_back(
        {remove_live_edit(simulation, [id](const RunEdit& each) { return each.id == id; }), false});
  } else {
    undo(simulation);
  }
  return stops;
}

/// An edit is known by its text, since a run that starts again numbers them afresh.
void Editor::undo(Simulation& simulation) {
  if (deeds_.empty()) throw InputError("there is nothing to undo");
  const Deed& deed = deeds_.back();
  if (deed.added) {
    remove_live_edit(simulation,
                     [text = to_toml(deed.edit)](const RunEdit& each) { return to_toml(each.edit) == text; });
  } else {
    add_live_edit(simulation, deed.edit);
  }
  deeds_.pop_back();
}

Json Editor::save(const Simulation& simulation, const Json& command) {
  const std::vector<Edit> edits = edits_of(simulation);
  if (keeper_.save) return {{"path", keeper_.save(command.at("name").get<std::string>(), edits)}};
  std::string text = keeper_.text;
  for (const Edit& edit : edits) text += to_toml(edit);
  return {{"text", text}};
}

std::vector<Edit> Editor::edits_of(const Simulation& simulation) {
  std::vector<Edit> edits;
  for (const RunEdit& each : simulation.edit_timeline().edits()) {
    if (!each.withdrawn) edits.push_back(each.edit);
  }
  return edits;
}

Message Editor::news(const Simulation& simulation, Sent& sent) const {
  uint64_t digest = deeds_.size();
  for (const RunEdit& each : simulation.edit_timeline().edits()) {
    digest = mix(mix(digest, 2 * each.id + (each.withdrawn ? 1 : 0)), each.record.skipped_stops.size());
    digest = mix(digest, std::hash<std::string_view>()(standing_of(each, simulation.now())));
  }
  if (std::exchange(sent, digest) == digest) return nullptr;
  Json edits = Json::array();
  for (const RunEdit& each : simulation.edit_timeline().edits()) {
    const EditRecord& record = each.record;
    Json& item = edits.emplace_back(Json{{"id", each.id},
                                         {"kind", name_of(record.kind)},
                                         {"description", record.description},
                                         {"lines", lines_json(record.lines)},
                                         {"standing", standing_of(each, simulation.now())},
                                         {"withdrawn", each.withdrawn},
                                         {"skipped", Json::array()}});
    if (record.start_s) item["start"] = *record.start_s;
    if (record.end_s) item["end"] = *record.end_s;
    for (const SkippedStop& skipped : record.skipped_stops)
      item["skipped"].push_back({{"line", skipped.line}, {"stop", skipped.stop}});
  }
  return json_message("edits", {{"edits", std::move(edits)}, {"canUndo", !deeds_.empty()}});
}

}  // namespace boulevard::live
