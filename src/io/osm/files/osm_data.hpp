#pragma once

#include <optional>

#include "io/osm/files/element.hpp"
#include "io/osm/files/object_table.hpp"
#include "io/osm/read_osm.hpp"

namespace boulevard::osm {

/// A deleted object keeps its place in the table, with nothing in it.
struct OsmObject {
  int64_t id = 0;
  Range tags;
  uint32_t version = 0;
  bool deleted = false;
};

struct OsmNode : OsmObject {
  Location at;
};

/// A way or a relation.
struct OsmGroup : OsmObject {
  Range parts;
};

bool is_valid(const BoundingBox& box);
bool contains(const BoundingBox& box, LonLat place);
BoundingBox grown(const BoundingBox& box, double by_m);

/// Throws `InputError` for an object with absurdly many tags, nodes or members.
void check_size(const Element& element);

/// Nodes that a file gives by place alone get ids below this.
inline constexpr int64_t kLeastRealId = -(int64_t{1} << 56U);

/// What a file holds that a plan can use, whatever its order and however often it repeats an object. Tag
/// values are trimmed and, but for names, in lower case.
class OsmData {
 public:
  /// With a box, only nodes in and just around it are kept, with the ways and relations that use them.
  explicit OsmData(const std::optional<BoundingBox>& box);

  /// Throws `InputError`, without the file's name, past a limit.
  void add(const Element& element);
  /// Notes the area that the file says it covers.
  void add_bounds(const BoundingBox& box) {
    if (is_valid(box)) bounds_.push_back(box);
  }

  /// Whether the box may have kept out an object because its parts came after it. Each further pass through
  /// the file mends one step of that, so three are enough.
  bool needs_another_pass() const { return window_ && out_of_order_; }

  /// Looks up every way's nodes, once all is read.
  void link_ways();

  bool keeps_everything() const { return !window_; }

  const ObjectTable<OsmNode>& nodes() const { return nodes_; }
  const ObjectTable<OsmGroup>& ways() const { return ways_; }
  const ObjectTable<OsmGroup>& relations() const { return relations_; }
  const std::vector<BoundingBox>& bounds() const { return bounds_; }

  Tags tags_of(const OsmObject& object) const { return Tags(tags_[object.tags]); }
  Span<const int64_t> nodes_of(const OsmGroup& way) const { return refs_[way.parts]; }
  /// Where in `nodes()` each of those is, or `kNoIndex`. It needs `link_ways` first.
  Span<const uint32_t> node_indices_of(const OsmGroup& way) const { return ref_indices_[way.parts]; }
  Span<const Member> members_of(const OsmGroup& relation) const { return members_[relation.parts]; }
  /// Unknown for a node that is missing or deleted.
  Location location_of(int64_t node_id) const;

 private:
  void add_node(const Element& element);
  void add_way(const Element& element);
  void add_relation(const Element& element);
  void add_member_way(int64_t id, Span<const NodeRef> nodes);
  bool wanted(Location at) const;
  bool wanted(Span<const NodeRef> nodes) const;
  bool wanted(const Member& member, const Element& relation) const;
  Range keep_nodes(Span<const NodeRef> nodes);
  Range keep_tags(const std::vector<Tag>& tags);
  void check_sizes() const;

  std::optional<BoundingBox> window_;
  ObjectTable<OsmNode> nodes_;
  ObjectTable<OsmGroup> ways_;
  ObjectTable<OsmGroup> relations_;
  Table<Tag> tags_;
  Table<int64_t> refs_;
  Table<uint32_t> ref_indices_;
  Table<Member> members_;
  TextPool text_;
  std::vector<BoundingBox> bounds_;
  MapObject::Type last_type_ = MapObject::Type::kNode;
  bool out_of_order_ = false;
};

}  // namespace boulevard::osm
