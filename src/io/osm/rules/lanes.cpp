#include "io/osm/rules/lanes.hpp"

#include <algorithm>
#include <array>

#include "io/osm/rules/lane_lists.hpp"

namespace boulevard::osm {
namespace {

constexpr int kMostLanes = 32;          ///< The widest toll plazas have about this many.
constexpr double kTwoCarsAbreastM = 4;  ///< On anything narrower they cannot pass.

/// The traffic in one direction.
struct Flow {
  std::string_view name;
  Direction direction;
  Modes modes;
  bool alone = false;  ///< The direction of a one-way street, which keys that name none are about.
  int count = 0;       ///< Bus lanes included; 0 until it is known.
  int bus_count = 0;
  bool bus_at_kerb = true;
  bool bus_only_said = false;      ///< The bus lanes were mapped for this very direction.
  std::vector<Strip> strips = {};  ///< From left to right as a driver sees them.
};

int count_motor_lanes(const std::vector<Strip>& strips, Modes with = kMotor) {
  return static_cast<int>(std::count_if(strips.begin(), strips.end(),
                                        [&](const Strip& strip) { return (strip.modes & with) != 0; }));
}

class LaneReader {
 public:
  LaneReader(const Tags& tags, const Access& access, const Setting& setting, const Reporter& report)
      : tags_(tags),
        setting_(setting),
        report_(report),
        flows_{Flow{"forward", Direction::kForward, access.forward},
               Flow{"backward", Direction::kBackward, access.backward}},
        total_(tagged_count({"lanes"})) {
    const bool cars = ((access.forward | access.backward) & kCar) != 0;
    const auto open = [&](const Flow& flow) { return (flow.modes & (cars ? kCar : kBus)) != 0; };
    for (Flow& flow : flows_) flow.alone = open(flow) && !open(other(flow));
    if (total_ == 0 && tags.has("lanes")) report(kValueUnreadable);
  }

  CrossSection read() {
    if (is_one_shared_lane()) return {Strip{.modes = static_cast<Modes>(flows_[0].modes & flows_[1].modes)}};
    read_centre();
    for (Flow& flow : flows_)
      if (flow.modes != 0) read_flow(flow);
    share_total();
    for (Flow& flow : flows_)
      if (flow.modes != 0) lay_out(flow);
    apply_whole_width_lists();
    for (Flow& flow : flows_) keep_open_to_cars(flow);
    return assemble();
  }

 private:
  Flow& other(const Flow& flow) { return flows_[flow.direction == Direction::kForward ? 1 : 0]; }
  bool two_way() const { return !flows_[0].alone && !flows_[1].alone; }
  bool keeps_left() const { return setting_.country.driving_side == Side::kLeft; }
  int tagged_count(Literals key) const { return parse_whole(tags_.joined(key), 1, kMostLanes).value_or(0); }

  /// On a main road `lanes=1` is far more often a slip for one each way than a single track.
  bool is_one_shared_lane() const {
    if (!two_way() || total_ > 1 || (tags_.has("lanes:forward") && tags_.has("lanes:backward"))) return false;
    const std::optional<double> width_m = parse_length_m(tags_["width"]);
    if (tags_["oneway"] == "alternating" ||
        (width_m && *width_m < kTwoCarsAbreastM && setting_.way_class > WayClass::kSecondary))
      return true;
    if (width_m && *width_m > kTwoCarsAbreastM + 1) return false;
    if (total_ == 1)
      return setting_.way_class > WayClass::kTertiary || is_yes(tags_["narrow"]) ||
             is_yes(tags_["passing_places"]);
    return tags_["service"] == "driveway" || tags_["highway"] == "track";
  }

  /// Several lanes for both ways with no arrows are tidal, and are shared out like the rest.
  void read_centre() {
    if (!two_way()) return;
    const bool turning = tags_.affirms("turn:lanes:both_ways");
    const int counted = tagged_count({"lanes:both_ways"});
    centre_ = counted == 1 || turning ? std::max(1, counted) : 0;
    if (total_ >= centre_ + 2) total_ -= centre_;
    // This older key is not counted in `lanes`, unless the count is odd.
    if (centre_ == 0 && is_yes(tags_["centre_turn_lane"])) {
      centre_ = 1;
      if (total_ > 2) total_ -= total_ % 2;
    }
  }

  void read_flow(Flow& flow) {
    flow.strips = read_lane_lists(tags_, flow.name);
    if (flow.strips.empty() && flow.alone) flow.strips = read_lane_lists(tags_, {});
    flow.count = tagged_count({"lanes", flow.name});
    const int listed = count_motor_lanes(flow.strips);
    if (flow.count == 0 && (total_ == 0 || (!flow.alone && listed < total_))) flow.count = listed;
    if (flow.count == 0 && other(flow).alone) flow.count = 1;
    flow.bus_count =
        std::max({listed - count_motor_lanes(flow.strips, kCar), tagged_count({"lanes:bus", flow.name}),
                  tagged_count({"lanes:psv", flow.name})});
    flow.bus_only_said = flow.bus_count > 0;
    if (flow.bus_count == 0) read_busways(flow);
  }

  void read_busways(Flow& flow) {
    const bool kerb_on_left = keeps_left() == (flow.direction == Direction::kForward);
    const auto lane_on = [&](bool left) {
      return tags_.joined({"busway", left ? "left" : "right"}) == "lane";
    };
    const bool at_kerb = lane_on(kerb_on_left) || tags_.first({"busway:both", "busway"}) == "lane";
    const bool off_side = flow.alone && other(flow).modes == 0 && lane_on(!kerb_on_left);
    flow.bus_count = at_kerb || off_side ? 1 : 0;
    flow.bus_at_kerb = at_kerb || !off_side;
    const int both = std::max(tagged_count({"lanes:bus"}), tagged_count({"lanes:psv"}));
    if (flow.alone) {
      flow.bus_count = std::max(flow.bus_count, both - (other(flow).modes != 0 ? 1 : 0));
    } else if (both % 2 == 0 || !(tags_.any_key_contains("busway") || tags_.any_key_contains(":lanes:"))) {
      flow.bus_count = std::max(flow.bus_count, (both + (flow.direction == Direction::kForward ? 1 : 0)) / 2);
    }
  }

  int default_car_lanes(const Flow& flow) const {
    if (!flow.alone || setting_.slip_road || (flow.modes & kCar) == 0) return 1;
    // A main road that is one-way is nearly always half of a divided one.
    return setting_.way_class <= WayClass::kPrimary && flow.bus_count == 0 && !is_roundabout(tags_) ? 2 : 1;
  }

  /// Gives each direction without a count what is left of the total. An odd lane goes forward.
  void share_total() {
    Flow& forward = flows_[0];
    Flow& backward = flows_[1];
    if (total_ > 1 && two_way() && forward.count == 0 && backward.count == 0) {
      const int car_lanes = total_ - forward.bus_count - backward.bus_count;
      forward.count = car_lanes >= 2 ? (car_lanes + 1) / 2 + forward.bus_count : (total_ + 1) / 2;
    }
    if (total_ == 0 && forward.count + backward.count == 0 && setting_.way_class <= WayClass::kTertiary)
      report_(kLanesGuessed);
    for (Flow& flow : flows_) {
      if (flow.modes == 0 || flow.count != 0) continue;
      flow.count =
          total_ > 0 ? std::max(1, total_ - other(flow).count) : default_car_lanes(flow) + flow.bus_count;
    }
    if (total_ > 0 && forward.count + backward.count != total_) report_(kLanesDisagree);
  }

  void lay_out(Flow& flow) {
    // Many mappers leave bus lanes out of the count.
    const bool lists_fit =
        count_motor_lanes(flow.strips) == flow.count || count_motor_lanes(flow.strips, kCar) == flow.count;
    if (!lists_fit) {
      if (!flow.strips.empty()) report_(kLanesDisagree);
      flow.strips.assign(static_cast<size_t>(flow.count), Strip{.modes = kMotor});
    }
    if (count_motor_lanes(flow.strips, kCar) == count_motor_lanes(flow.strips)) reserve_for_buses(flow);
    for (Strip& strip : flow.strips) {
      if (strip.modes == kMotor) strip.modes = flow.modes;
      strip.direction = flow.direction;
    }
  }

  void reserve_for_buses(Flow& flow) const {
    const bool from_left = flow.bus_at_kerb == keeps_left();
    int left_to_reserve = flow.bus_count;
    for (size_t k = 0; k < flow.strips.size() && left_to_reserve > 0; ++k) {
      Strip& strip = flow.strips[from_left ? k : flow.strips.size() - 1 - k];
      if (strip.kind != StripKind::kLane) continue;
      strip.modes = kBus;
      --left_to_reserve;
    }
  }

  /// On a two-way street, lists that name no direction run from kerb to kerb.
  void apply_whole_width_lists() {
    if (!two_way()) return;
    const std::vector<Strip> listed = read_lane_lists(tags_, {});
    if (listed.size() != flows_[0].strips.size() + flows_[1].strips.size()) return;
    size_t next = 0;
    for (Flow* flow : from_left()) {
      for (size_t k = 0; k < flow->strips.size(); ++k) {
        Strip& strip = flow->strips[flow->direction == Direction::kForward ? k : flow->strips.size() - 1 - k];
        if (listed[next++].modes != kBus || strip.kind != StripKind::kLane) continue;
        strip.modes = kBus;
        flow->bus_only_said = true;
      }
    }
  }

  /// Bus lanes close a direction to cars only where they were mapped for it and cars can still go the other
  /// way.
  void keep_open_to_cars(Flow& flow) {
    if ((flow.modes & kCar) == 0 || count_motor_lanes(flow.strips, kCar) > 0) return;
    if (flow.bus_only_said && count_motor_lanes(other(flow).strips, kCar) > 0) return;
    report_(kLanesDisagree);
    (flow.bus_at_kerb == keeps_left() ? flow.strips.back() : flow.strips.front()) = {
        .direction = flow.direction, .modes = flow.modes};
  }

  std::array<Flow*, 2> from_left() { return {&flows_[keeps_left() ? 0 : 1], &flows_[keeps_left() ? 1 : 0]}; }

  CrossSection assemble() {
    std::reverse(flows_[1].strips.begin(), flows_[1].strips.end());
    const std::array<Flow*, 2> flows = from_left();
    CrossSection section = flows[0]->strips;
    section.insert(section.end(), static_cast<size_t>(centre_), Strip{.kind = StripKind::kCentreTurn});
    section.insert(section.end(), flows[1]->strips.begin(), flows[1]->strips.end());
    return section;
  }

  Tags tags_;
  const Setting& setting_;
  Reporter report_;
  std::array<Flow, 2> flows_;
  int total_;  ///< Without the centre lanes; 0 if it is not mapped.
  int centre_ = 0;
};

}  // namespace

CrossSection read_lanes(const Tags& tags, const Access& access, const Setting& setting,
                        const Reporter& report) {
  return LaneReader(tags, access, setting, report).read();
}

}  // namespace boulevard::osm
