#include "simulation/edit_timeline.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "simulation/skipped_stops.hpp"

namespace boulevard {
namespace {

/// How often a street that is clearing is looked at, once it has taken a while.
constexpr Tick kLookAgainTicks = 2 * kTicksPerSecond;

EditStage stage_on_the_way(EditStage present, EditStage wanted) {
  const bool was_built = present == EditStage::kOn || present == EditStage::kGoing;
  if (wanted == EditStage::kOn) return was_built ? EditStage::kOn : EditStage::kComing;
  return was_built ? EditStage::kGoing : EditStage::kOff;
}

}  // namespace

EditTimeline::EditTimeline(City unedited, const std::vector<Edit>& edits, Tick start, Driver driver)
    : unedited_(std::move(unedited)), city_(unedited_), driver_(std::move(driver)) {
  if (edits.empty()) return;
  for (const Edit& edit : edits) edits_.push_back({next_id_++, edit, {}});
  target_ = {wanted_at(start), edit_city(unedited_, edits, wanted_at(start), driver_), nullptr};
  adopt(target_);
  check_from(0);
  due_ = change_after(start);
}

std::vector<Edit> EditTimeline::plain_edits() const {
  std::vector<Edit> plain;
  plain.reserve(edits_.size());
  for (const RunEdit& each : edits_) plain.push_back(each.edit);
  return plain;
}

EditTimeline::Stages EditTimeline::wanted_at(Tick time) const {
  Stages wanted;
  for (const RunEdit& each : edits_) {
    const bool is_over = each.withdrawn || (each.edit.end_s && ticks_of(*each.edit.end_s) <= time);
    wanted.push_back(!is_over && ticks_of(each.edit.start_s.value_or(0)) <= time ? EditStage::kOn
                                                                                 : EditStage::kOff);
  }
  return wanted;
}

EditTimeline::Stages EditTimeline::stages() const {
  Stages present;
  for (const RunEdit& each : edits_) present.push_back(each.stage);
  return present;
}

Tick EditTimeline::change_after(Tick time) const {
  Tick first = kNoIndex;
  for (const RunEdit& each : edits_) {
    for (const std::optional<double>& time_s : {each.edit.start_s, each.edit.end_s}) {
      if (time_s && ticks_of(*time_s) > time) first = std::min(first, ticks_of(*time_s));
    }
  }
  return first;
}

/// Tries each set of edits that is in force at some time from then on, and notes what each first matches.
void EditTimeline::check_from(Tick time) {
  const std::vector<Edit> plain = plain_edits();
  for (; time != kNoIndex; time = change_after(time)) {
    const Stages wanted = wanted_at(time);
    if (wanted == stages()) continue;
    const bool is_built = target_ && target_->stages == wanted;
    const std::vector<EditRecord> records =
        is_built ? target_->edited.records : match_edits(unedited_, plain, wanted, driver_);
    for (size_t k = 0; k < edits_.size(); ++k) {
      if (edits_[k].record.description.empty()) edits_[k].record = records[k];
    }
  }
}

uint32_t EditTimeline::add(const Edit& edit, Tick now) {
  EditTimeline next = *this;
  next.edits_.push_back({next.next_id_++, edit, {}});
  next.prepare(next.target_, next.wanted_at(now));
  next.check_from(0);
  next.due_ = now;
  *this = std::move(next);
  return edits_.back().id;
}

void EditTimeline::withdraw(uint32_t id, Tick now) {
  EditTimeline next = *this;
  const auto found = std::find_if(next.edits_.begin(), next.edits_.end(),
                                  [id](const RunEdit& each) { return each.id == id && !each.withdrawn; });
  if (found == next.edits_.end()) throw InputError("there is no such edit");
  found->withdrawn = true;
  next.prepare(next.target_, next.wanted_at(now));
  next.check_from(0);
  next.due_ = now;
  *this = std::move(next);
}

void EditTimeline::note_lines(const MatchedLines& lines) {
  std::vector<EditRecord*> records;
  for (RunEdit& each : edits_) {
    if (each.stage == EditStage::kOn) records.push_back(&each.record);
  }
  if (records.empty()) return;
  if (!unedited_lines_)
    unedited_lines_ =
        std::make_shared<const MatchedLines>(match_lines(*unedited_.plan, *unedited_.network, driver_));
  note_skipped_stops(city_.plan->timetable, *unedited_lines_, lines, records);
}

const Remap& EditTimeline::prepare(std::optional<Draft>& draft, const Stages& stages) {
  if (!draft || draft->stages != stages)
    draft = {stages, edit_city(unedited_, plain_edits(), stages, driver_), nullptr};
  if (!draft->remap)
    draft->remap = std::make_shared<const Remap>(*city_.network, *draft->edited.city.network);
  return *draft->remap;
}

std::shared_ptr<const Remap> EditTimeline::adopt(std::optional<Draft>& draft) {
  const Draft adopted = *std::exchange(draft, std::nullopt);
  city_ = adopted.edited.city;
  for (size_t k = 0; k < edits_.size(); ++k) {
    edits_[k].stage = adopted.stages[k];
    if (edits_[k].record.description.empty()) edits_[k].record = adopted.edited.records[k];
  }
  interim_.reset();
  if (target_) target_->remap = nullptr;
  forget_withdrawn();
  return adopted.remap;
}

void EditTimeline::forget_withdrawn() {
  const auto is_gone = [](const RunEdit& each) { return each.withdrawn && each.stage == EditStage::kOff; };
  if (std::erase_if(edits_, is_gone) == 0) return;
  target_.reset();
  interim_.reset();
}

std::shared_ptr<const Remap> EditTimeline::step(Tick now, const std::function<Fit(const Remap&)>& fit_of) {
  const Stages present = stages();
  const Stages wanted = wanted_at(now);
  waiting_since_ = std::min(waiting_since_, now);
  const bool patient = now - waiting_since_ < kPatienceTicks;
  const auto will_do = [patient](Fit fit) { return fit == Fit::kGood || (fit == Fit::kAwkward && !patient); };
  const Fit fit = wanted == present ? Fit::kGood : fit_of(prepare(target_, wanted));
  if (will_do(fit)) {
    waiting_since_ = kNoIndex;
    due_ = change_after(now);
    if (wanted != present) return adopt(target_);
    forget_withdrawn();
    return nullptr;
  }
  due_ = now + (patient ? kTicksPerBeat : kLookAgainTicks);
  Stages between;
  for (size_t k = 0; k < present.size(); ++k) between.push_back(stage_on_the_way(present[k], wanted[k]));
  if (fit != Fit::kImpossible || between == present) return nullptr;
  try {
    prepare(interim_, between);
  } catch (const InputError&) {
    return nullptr;  // A later edit needs this one whole, so it can only wait for an empty street.
  }
  return will_do(fit_of(*interim_->remap)) ? adopt(interim_) : nullptr;
}

}  // namespace boulevard
