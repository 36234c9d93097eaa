#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace boulevard {

/// An object of the source map. An id of 0 names none.
struct MapObject {
  enum class Type : uint8_t { kNode, kWay, kRelation };
  Type type = Type::kWay;
  int64_t id = 0;
};

/// What was guessed or dropped, grouped by kind.
class Warnings {
 public:
  static constexpr size_t kMostExamples = 5;

  struct Group {
    std::string kind;     ///< In snake case; scripts may match on it.
    std::string meaning;  ///< One sentence for people.
    uint32_t count = 0;
    std::vector<MapObject> examples;
  };

  void add(std::string_view kind, std::string_view meaning, MapObject example) {
    auto group = groups_.begin();
    while (group != groups_.end() && group->kind != kind) ++group;
    if (group == groups_.end())
      group = groups_.insert(group, {std::string(kind), std::string(meaning), 0, {}});
    ++group->count;
    if (example.id != 0 && group->examples.size() < kMostExamples) group->examples.push_back(example);
  }

  const std::vector<Group>& groups() const { return groups_; }

 private:
  std::vector<Group> groups_;
};

}  // namespace boulevard
