#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/projection.hpp"
#include "io/osm/tags.hpp"
#include "plan/warnings.hpp"

namespace boulevard::osm {

/// In OSM's own unit, a ten-millionth of a degree. A default one is unknown.
struct Location {
  static constexpr int32_t kPerDegree = 10'000'000;
  static constexpr int32_t kHalfTurn = 180 * kPerDegree;

  int32_t lon = INT32_MAX;
  int32_t lat = INT32_MAX;

  bool known() const { return lon != INT32_MAX; }
  LonLat degrees() const { return {lon / double{kPerDegree}, lat / double{kPerDegree}}; }
  /// Equal for equal places, on either side of the antimeridian too. It is below 2^63.
  uint64_t key() const {
    const auto east = static_cast<uint64_t>(lon == kHalfTurn ? 0 : int64_t{lon} + kHalfTurn);
    return east << 31U | static_cast<uint64_t>(int64_t{lat} + kHalfTurn / 2);
  }
};

/// A way's node. Overpass and `osmium add-locations-to-ways` give its place here, and may leave out its id.
struct NodeRef {
  int64_t id = 0;
  Location at;
};

enum class Role : uint8_t { kOther, kFrom, kVia, kTo, kOuter, kInner };

inline Role role_named(std::string_view name) {
  if (name.empty() || name == "outer") return Role::kOuter;
  if (name == "inner") return Role::kInner;
  if (name == "from") return Role::kFrom;
  if (name == "via") return Role::kVia;
  return name == "to" ? Role::kTo : Role::kOther;
}

struct Member {
  MapObject object;
  Role role = Role::kOther;
  Range geometry;  ///< Into `Element::nodes`, where Overpass gives a member's shape in place.
};

/// One object as it stands in a file. Its text lasts only as long as the call that it is passed to.
struct Element {
  MapObject object;
  uint32_t version = 0;  ///< 0 when the file does not say.
  bool deleted = false;
  Location at;
  std::vector<Tag> tags;
  Table<NodeRef> nodes;
  std::vector<Member> members;

  void restart(MapObject next) {
    object = next;
    version = 0;
    deleted = false;
    at = {};
    tags.clear();
    nodes.clear();
    members.clear();
  }
};

/// Copies of strings that stay where they are.
class TextPool {
 public:
  std::string_view keep(std::string_view text, bool lower_case = false) {
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size())
      blocks_.emplace_back().reserve(text.size() + kBlockBytes);
    std::vector<char>& block = blocks_.back();
    const size_t start = block.size();
    block.insert(block.end(), text.begin(), text.end());
    for (size_t k = start; lower_case && k < block.size(); ++k)
      if (block[k] >= 'A' && block[k] <= 'Z') block[k] = static_cast<char>(block[k] - 'A' + 'a');
    return {block.data() + start, text.size()};
  }

  void clear() {
    if (blocks_.empty()) return;
    blocks_.resize(1);
    blocks_.front().clear();
  }

 private:
  static constexpr size_t kBlockBytes = 1U << 16U;
  std::vector<std::vector<char>> blocks_;
};

}  // namespace boulevard::osm
