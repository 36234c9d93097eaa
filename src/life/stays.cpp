#include "life/stays.hpp"

#include <algorithm>
#include <utility>

namespace boulevard {

uint32_t Stays::reserve_numbers(uint32_t count) { return std::exchange(next_number_, next_number_ + count); }

AgentId Stays::lend(Stay stay, Tick now) {
  while (!resting_.empty() && entries_[resting_.front()].retired) resting_.pop_front();
  uint32_t index = entries_.count();
  if (!resting_.empty() && entries_[resting_.front()].free_at <= now) {
    index = resting_.front();
    resting_.pop_front();
  } else {
    entries_.emplace_back();
  }
  entries_[index].stay = std::move(stay);
  return AgentId(first_ + index);
}

void Stays::take_back(AgentId agent, Tick now) {
  Entry& entry = entries_[agent.index - first_];
  entry.stay.keeper = StayKeeper::kNobody;
  entry.free_at = now + kRestTicks;
  resting_.push_back(agent.index - first_);
}

AgentId Stays::agent_of(uint32_t number) const {
  if (number < first_) return AgentId(number);
  const auto found = std::find_if(entries_.begin(), entries_.end(), [number](const Entry& entry) {
    return entry.stay.number == number && entry.stay.keeper != StayKeeper::kNobody;
  });
  return found == entries_.end() ? AgentId()
                                 : AgentId(first_ + static_cast<uint32_t>(found - entries_.begin()));
}

void Stays::retire(AgentId agent) {
  if (find(agent) != nullptr) entries_[agent.index - first_].retired = true;
}

}  // namespace boulevard
