#include <algorithm>

#include "base/maths.hpp"
#include "io/osm/plan/stages.hpp"
#include "network/geometry/polyline.hpp"

namespace boulevard::osm {
namespace {

constexpr size_t kMostRestrictionMembers = 64;

struct Rule {
  std::string_view value;  ///< Such as `no_left_turn`.
  Modes modes = 0;
};

/// Cars and buses may each have a rule of their own. Rules for other vehicles bind nobody here.
Rule rule_for(const Tags& tags, Modes mode, Literals classes) {
  const std::string_view type = tags["type"];
  std::string_view value;
  bool plain_applies = type == "restriction";
  for (const std::string_view name : classes) {
    for (const std::string_view excepted : split(tags["except"], ";,"))
      if (excepted == name) return {};
    if (value.empty()) value = tags.joined({"restriction", name});
    plain_applies = plain_applies || type.substr(type.find(':') + 1) == name;
  }
  if (value.empty() && plain_applies) value = tags["restriction"];
  // A ban on turning at a red light is no ban on the turn.
  const bool known = (value.starts_with("no_") || value.starts_with("only_")) && !value.ends_with("_on_red");
  return known ? Rule{value, mode} : Rule();
}

std::vector<Rule> read_rules(const Tags& tags, const Reporter& report) {
  const bool timed = !tags.first({"hour_on", "day_on", "time"}).empty();
  if (timed || tags.has("restriction:conditional")) report(kConditionIgnored);
  if (timed) return {};
  const Rule car = rule_for(tags, kCar, {"motorcar", "motor_vehicle", "vehicle"});
  const Rule bus = rule_for(tags, kBus, {"bus", "psv", "motor_vehicle", "vehicle"});
  std::vector<Rule> rules = {car, bus};
  if (car.value == bus.value) rules = {{car.value, static_cast<Modes>(car.modes | bus.modes)}};
  std::erase_if(rules, [](const Rule& rule) { return rule.modes == 0; });
  return rules;
}

bool is_restriction(const Draft& draft, const OsmGroup& relation) {
  return draft.data.tags_of(relation)["type"].starts_with("restriction");
}

/// A restriction's ways should end at its via node, and often do not.
void split_at_via_nodes(Draft& draft) {
  std::vector<bool> via(draft.plan.nodes.size());
  for (const OsmGroup& relation : draft.data.relations().all())
    for (const Member& member : draft.data.members_of(relation))
      if (member.role == Role::kVia && member.object.type == MapObject::Type::kNode)
        if (const NodeId node = draft.node_with_id(member.object.id)) via[node.index] = true;
  std::vector<DraftWay> pieces;
  pieces.reserve(draft.ways.size() + 2 * draft.data.relations().all().size());
  for (DraftWay& way : draft.ways) {
    size_t first = 0;
    for (size_t k = 1; k + 1 < way.nodes.size(); ++k) {
      if (!via[way.nodes[k].index] || !way.carries(kMotor)) continue;
      pieces.push_back(piece_of(way, first, k));
      first = k;
    }
    pieces.push_back(first == 0 ? std::move(way) : piece_of(way, first, way.nodes.size() - 1));
  }
  draft.ways = std::move(pieces);
}

/// A way, travelled one way or the other.
struct Leg {
  WayId way;
  NodeId start;
  NodeId end;
  Vec2 start_heading;
  Vec2 end_heading;
};

struct Sequence {
  TurnRestriction restriction;
  double turn_deg = 0;  ///< Positive to the left.
};

bool turn_fits(std::string_view value, double turn_deg) {
  if (value.ends_with("left_turn")) return turn_deg > 30 && turn_deg < 170;
  if (value.ends_with("right_turn")) return turn_deg < -30 && turn_deg > -170;
  if (value.ends_with("straight_on")) return std::fabs(turn_deg) < 45;
  return !value.ends_with("u_turn") || std::fabs(turn_deg) > 135;
}

class RestrictionReader {
 public:
  explicit RestrictionReader(Draft& draft) : draft_(draft) {
    for (size_t index = 0; index < draft.ways.size(); ++index)
      if (draft.ways[index].carries(kMotor)) pieces_.emplace_back(draft.ways[index].source_id, WayId(index));
    std::sort(pieces_.begin(), pieces_.end());
  }

  void read(const OsmGroup& relation) {
    const Reporter report = draft_.reporter(MapObject::Type::kRelation, relation.id);
    for (const Rule& rule : read_rules(draft_.data.tags_of(relation), report)) {
      if (!gather_members(relation, rule.modes)) return report(kRestrictionIncomplete);
      std::vector<Sequence> sequences = find_sequences();
      // Where the members allow several turns, the rule's name says which is meant.
      if (sequences.size() > 1)
        std::erase_if(sequences,
                      [&](const Sequence& sequence) { return !turn_fits(rule.value, sequence.turn_deg); });
      if (sequences.empty()) report(kRestrictionBroken);
      for (Sequence& sequence : sequences) {
        sequence.restriction.source_id = relation.id;
        sequence.restriction.only = rule.value.starts_with("only_");
        sequence.restriction.modes = rule.modes;
        draft_.plan.restrictions.push_back(std::move(sequence.restriction));
      }
    }
  }

 private:
  /// Returns whether each role has a member on the map.
  bool gather_members(const OsmGroup& relation, Modes modes) {
    from_.clear();
    via_.clear();
    to_.clear();
    via_node_ = {};
    if (relation.parts.count > kMostRestrictionMembers) return false;
    const Modes travels = (modes & kCar) != 0 ? kCar : kBus;
    for (const Member& member : draft_.data.members_of(relation)) {
      const int64_t id = member.object.id;
      if (member.object.type == MapObject::Type::kNode && member.role == Role::kVia)
        via_node_ = draft_.node_with_id(id);
      if (member.object.type != MapObject::Type::kWay) continue;
      if (member.role == Role::kFrom) add_legs(id, travels, from_);
      if (member.role == Role::kTo) add_legs(id, travels, to_);
      if (member.role != Role::kVia) continue;
      add_legs(id, travels, via_);
      if (via_.empty()) via_node_ = node_left_of_way(id);
    }
    return !from_.empty() && !to_.empty() && (via_node_ || !via_.empty());
  }

  /// The one node that a way without length has become, or none.
  NodeId node_left_of_way(int64_t id) const {
    const OsmGroup* way = draft_.data.ways().find(id);
    if (way == nullptr || way->parts.count == 0) return {};
    const NodeId first = draft_.node_with_id(draft_.data.nodes_of(*way).front());
    return first == draft_.node_with_id(draft_.data.nodes_of(*way).back()) ? first : NodeId();
  }

  void add_legs(int64_t source_id, Modes modes, std::vector<Leg>& legs) const {
    auto piece = std::lower_bound(pieces_.begin(), pieces_.end(), std::pair(source_id, WayId(0)));
    const auto replacement = draft_.replaced_by.find(source_id);
    if ((piece == pieces_.end() || piece->first != source_id) && replacement != draft_.replaced_by.end()) {
      source_id = replacement->second;
      piece = std::lower_bound(pieces_.begin(), pieces_.end(), std::pair(source_id, WayId(0)));
    }
    for (; piece != pieces_.end() && piece->first == source_id && legs.size() < kMostRestrictionMembers;
         ++piece) {
      const DraftWay& way = draft_.ways[piece->second.index];
      const std::vector<NodeId>& nodes = way.nodes;
      const Vec2 out = draft_.at(nodes[1]) - draft_.at(nodes.front());
      const Vec2 in = draft_.at(nodes.back()) - draft_.at(nodes[nodes.size() - 2]);
      if (way.carries(modes, Direction::kForward))
        legs.push_back({piece->second, nodes.front(), nodes.back(), out, in});
      if (way.carries(modes, Direction::kBackward))
        legs.push_back({piece->second, nodes.back(), nodes.front(), -in, -out});
    }
  }

  /// Follows the via ways from a node, in whatever order they are listed. Returns where they end.
  NodeId follow_via_ways(NodeId node, std::vector<WayId>& followed) const {
    for (;;) {
      const auto next = std::find_if(via_.begin(), via_.end(), [&](const Leg& leg) {
        return leg.start == node && std::find(followed.begin(), followed.end(), leg.way) == followed.end();
      });
      if (next == via_.end()) return node;
      followed.push_back(next->way);
      node = next->end;
    }
  }

  std::vector<Sequence> find_sequences() const {
    std::vector<Sequence> sequences;
    for (const Leg& from : from_) {
      if (via_.empty() && from.end != via_node_) continue;
      std::vector<WayId> followed;
      const NodeId end = follow_via_ways(from.end, followed);
      if (followed.empty() != via_.empty()) continue;
      for (const Leg& to : to_) {
        if (to.start != end) continue;
        sequences.push_back({{.from = from.way, .via_node = from.end, .via_ways = followed, .to = to.way},
                             maths::degrees(angle_between(from.end_heading, to.start_heading))});
      }
    }
    return sequences;
  }

  Draft& draft_;
  std::vector<std::pair<int64_t, WayId>> pieces_;  ///< Sorted by source id.
  std::vector<Leg> from_;
  std::vector<Leg> via_;
  std::vector<Leg> to_;
  NodeId via_node_;
};

}  // namespace

void read_restrictions(Draft& draft) {
  split_at_via_nodes(draft);
  RestrictionReader reader(draft);
  for (const OsmGroup& relation : draft.data.relations().all())
    if (is_restriction(draft, relation)) reader.read(relation);
}

}  // namespace boulevard::osm
