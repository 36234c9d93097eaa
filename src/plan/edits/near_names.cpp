#include "plan/edits/near_names.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "plan/edits/edit_keys.hpp"

namespace boulevard {
namespace {

constexpr size_t kMostSuggestions = 3;
constexpr double kLeastLikeness = 0.4;
/// A suggestion is left out if the best is more alike by this much.
constexpr double kLikenessMargin = 0.15;

constexpr uint32_t kFirstAccented = 0xC0;
/// The base letter of each character from there to U+017F.
constexpr std::string_view kBaseLetters =
    "aaaaaaaceeeeiiiidnoooooxouuuuytsaaaaaaaceeeeiiiidnooooo/ouuuuyty"
    "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
    "lllnnnnnnnnnoooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
static_assert(kFirstAccented + kBaseLetters.size() == 0x180);

/// Each two bytes in a row, sorted.
std::vector<std::string_view> byte_pairs(std::string_view text) {
  std::vector<std::string_view> pairs;
  for (size_t k = 0; k + 1 < text.size(); ++k) pairs.push_back(text.substr(k, 2));
  std::sort(pairs.begin(), pairs.end());
  return pairs;
}

/// From 0 to 1, by the pairs of letters that they share. A name that holds all that was typed scores well.
double likeness(const std::vector<std::string_view>& typed, const std::vector<std::string_view>& name) {
  std::vector<std::string_view> shared;
  std::set_intersection(typed.begin(), typed.end(), name.begin(), name.end(), std::back_inserter(shared));
  const double weight = 0.75 * static_cast<double>(typed.size()) + 0.25 * static_cast<double>(name.size());
  return shared.empty() ? 0 : static_cast<double>(shared.size()) / weight;
}

}  // namespace

std::string plain_name(std::string_view name) {
  std::string plain;
  for (size_t k = 0, size = 0; k < name.size(); k += size) {
    const auto lead = static_cast<uint8_t>(name[k]);
    size = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    const std::string_view bytes = name.substr(k, size);
    const uint32_t code =
        bytes.size() == 2 ? (lead & 0x1FU) << 6U | (static_cast<uint8_t>(bytes[1]) & 0x3FU) : 0;
    const bool is_mark = (code >= 0x80 && code < kFirstAccented) || (code >= 0x300 && code < 0x370) ||
                         bytes.starts_with("\xE2\x80");
    if (lead >= 'A' && lead <= 'Z') {
      plain += static_cast<char>(lead - 'A' + 'a');
    } else if (bytes == "ß") {
      plain += "ss";
    } else if (code - kFirstAccented < kBaseLetters.size()) {
      plain += kBaseLetters[code - kFirstAccented];
    } else if ((lead >= 'a' && lead <= 'z') || (lead >= '0' && lead <= '9') || (lead >= 0x80 && !is_mark)) {
      plain += bytes;
    }
  }
  return plain;
}

NameMatcher::NameMatcher(std::string_view wanted, const std::vector<std::string_view>& all)
    : exact_(std::find(all.begin(), all.end(), wanted) != all.end()) {
  wanted_ = exact_ ? std::string(wanted) : plain_name(wanted);
}

bool NameMatcher::operator()(std::string_view name) const {
  return exact_ ? name == wanted_ : !wanted_.empty() && plain_name(name) == wanted_;
}

std::string suggest_names(std::string_view wanted, std::vector<std::string_view> all) {
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  const std::string typed = plain_name(wanted);
  const std::vector<std::string_view> typed_pairs = byte_pairs(typed);
  std::vector<std::pair<double, std::string_view>> ranked;
  for (const std::string_view name : all) {
    const double score = likeness(typed_pairs, byte_pairs(plain_name(name)));
    if (score >= kLeastLikeness) ranked.emplace_back(-score, name);
  }
  std::sort(ranked.begin(), ranked.end());
  size_t count = std::min(ranked.size(), kMostSuggestions);
  while (count > 1 && ranked[count - 1].first > ranked[0].first + kLikenessMargin) --count;
  std::string text;
  for (size_t k = 0; k < count; ++k)
    text += (k == 0 ? "; did you mean " : k + 1 == count ? " or " : ", ") + toml_string(ranked[k].second);
  return count == 0 ? text : text + "?";
}

}  // namespace boulevard
