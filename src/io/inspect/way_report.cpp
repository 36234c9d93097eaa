#include "io/inspect/way_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/formats.hpp"
#include "io/text/json_writer.hpp"
#include "io/text/names.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

using BitName = std::pair<uint8_t, std::string_view>;
constexpr std::array<BitName, 5> kModeBitNames = {
    {{kWalk, "walk"}, {kCar, "car"}, {kBus, "bus"}, {kTram, "tram"}, {kTrain, "train"}}};
constexpr std::array<BitName, 6> kArrowBitNames = {{{kArrowReverse, "reverse"},
                                                    {kArrowLeft, "left"},
                                                    {kArrowSlightLeft, "slight_left"},
                                                    {kArrowThrough, "through"},
                                                    {kArrowSlightRight, "slight_right"},
                                                    {kArrowRight, "right"}}};

Words names_of_bits(uint8_t bits, Span<const BitName> names) {
  Words words;
  for (const auto& [bit, name] : names) {
    if ((bits & bit) != 0) words.push_back(name);
  }
  return words;
}

/// A lane that is shared in turns counts in both directions.
int64_t car_lanes_towards(const PlanWay& way, Direction direction) {
  return std::count_if(way.section.begin(), way.section.end(), [direction](const Strip& strip) {
    return strip.kind == StripKind::kLane && (strip.modes & kCar) != 0 &&
           (strip.direction == direction || strip.direction == Direction::kBoth);
  });
}

/// The forward limit, unless cars go only backward.
double main_speed_kmh(const PlanWay& way) {
  const bool backward_only =
      car_lanes_towards(way, Direction::kForward) == 0 && car_lanes_towards(way, Direction::kBackward) > 0;
  return to_kmh(backward_only ? way.speed_backward_m_s : way.speed_forward_m_s);
}

void write_word_list(JsonWriter& json, const Words& words) {
  json.array();
  for (const std::string_view word : words) json.text(word);
  json.end();
}

}  // namespace

const PlanWay* way_with_source_id(const StreetPlan& plan, int64_t source_id) {
  const auto found = std::find_if(plan.ways.begin(), plan.ways.end(),
                                  [source_id](const PlanWay& way) { return way.source_id == source_id; });
  return found == plan.ways.end() ? nullptr : &*found;
}

std::string to_json(const PlanWay& way) {
  std::string text;
  JsonWriter json(text, 2);
  json.object()
      .key("format")
      .integer(kResultFormat)
      .key("way")
      .integer(way.source_id)
      .key("name")
      .text(way.name);
  json.key("class").text(name_of(way.way_class)).key("level").integer(way.level).key("lanes").object();
  json.key("forward").integer(car_lanes_towards(way, Direction::kForward));
  json.key("backward").integer(car_lanes_towards(way, Direction::kBackward)).end();
  json.key("speed_kmh").decimal(main_speed_kmh(way), 2);
  json.key("backward_speed_kmh").decimal(to_kmh(way.speed_backward_m_s), 2).key("cross_section").array();
  for (const Strip& strip : way.section) {
    json.object().key("kind").text(name_of(strip.kind)).key("direction").text(name_of(strip.direction));
    json.key("width_m").decimal(strip.width_m, 2);
    write_word_list(json.key("modes"), names_of_bits(strip.modes, kModeBitNames));
    write_word_list(json.key("arrows"), names_of_bits(strip.arrows, kArrowBitNames));
    json.end();
  }
  json.end().end();
  return text;
}

std::string to_text(const PlanWay& way) {
  std::string text = fmt::format("Way {}{}: {}, level {}, {:.0f} km/h\n", way.source_id,
                                 way.name.empty() ? "" : " " + in_quotes(way.name), name_of(way.way_class),
                                 way.level, main_speed_kmh(way));
  text += fmt::format(
      "Lanes open to cars: {} forward, {} backward\n\nFrom left to right, looking along the way:\n",
      car_lanes_towards(way, Direction::kForward), car_lanes_towards(way, Direction::kBackward));
  for (const Strip& strip : way.section) {
    std::string uses = join_words(names_of_bits(strip.modes, kModeBitNames));
    if (strip.arrows != 0) uses += "; arrows: " + join_words(names_of_bits(strip.arrows, kArrowBitNames));
    text += fmt::format("  {:<12}{:>5.2f} m  {:<9}{}\n", name_of(strip.kind), strip.width_m,
                        name_of(strip.direction), uses);
  }
  return text;
}

}  // namespace boulevard
