#include "fuzz/harness.hpp"
#include "io/osm/plan/stages.hpp"
#include "network/compile.hpp"
#include "osm/plan_faults.hpp"

namespace boulevard::osm {
namespace {

constexpr int kFuzzNodes = 26;

/// A letter names a node. Most lie on a grid of 30 m, and the last few are centimetres or metres from the
/// first.
Location fuzz_location(int node) {
  constexpr int kGridded = 20;
  const int nudge = node < kGridded ? 0 : 3 << (2 * (node - kGridded));
  const int cell = node < kGridded ? node : 0;
  return {105'000'000 + cell % 5 * 4000 + nudge, 472'500'000 + cell / 5 * 2700};
}

/// Reads `nA tags`, `wABC tags` or `rRoleId... tags`, where a relation's roles are f, v, t, o, i, or n for a
/// via node.
void add_fuzz_line(std::string_view line, int64_t id, OsmData& data) {
  const std::vector<std::string_view> words = split(line, " ");
  if (words.empty() || words[0].size() < 2) return;
  const std::string_view parts = words[0].substr(1);
  const auto node_of = [](char letter) { return static_cast<uint8_t>(letter - 'A') % (kFuzzNodes + 1) + 1; };
  Element element;
  element.object = {MapObject::Type::kRelation, id};
  if (words[0][0] == 'n') {
    element.object = {MapObject::Type::kNode, node_of(parts[0])};
  } else if (words[0][0] == 'w') {
    element.object.type = MapObject::Type::kWay;
    for (const char letter : parts) element.nodes.push_back({node_of(letter), {}});
  } else {
    for (size_t k = 0; k + 1 < parts.size(); k += 2) {
      const auto role = static_cast<Role>((std::string_view("fvtoi").find(parts[k]) + 1) % 6);
      const Member way = {{MapObject::Type::kWay, parts[k + 1] - '0'}, role, {}};
      element.members.push_back(
          parts[k] == 'n' ? Member{{MapObject::Type::kNode, node_of(parts[k + 1])}, Role::kVia, {}} : way);
    }
  }
  for (const std::string_view tag : words)
    if (const size_t sign = tag.find('='); sign != std::string_view::npos)
      element.tags.push_back({tag.substr(0, sign), tag.substr(sign + 1)});
  data.add(element);
}

void fuzz_objects(std::string_view text) {
  OsmData data(std::nullopt);
  Element node;
  for (int k = 0; k < kFuzzNodes; ++k) {
    node.restart({MapObject::Type::kNode, k + 1});
    node.at = fuzz_location(k);
    data.add(node);
  }
  int64_t id = 0;
  for (const std::string_view line : split(text, "\n")) add_fuzz_line(line, ++id, data);
  const StreetPlan plan = build_plan(data, {});
  fuzz::stop_at(fault_of_plan(plan));
  compile(plan);
}

}  // namespace
}  // namespace boulevard::osm

/// The bytes are objects in a notation where nearly every change gives another valid map, so the effort goes
/// into tag values, topology and the network compiler rather than XML syntax.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  boulevard::fuzz::accept_or_refuse(
      [&] { boulevard::osm::fuzz_objects(boulevard::fuzz::as_text(bytes, size)); });
  return 0;
}
