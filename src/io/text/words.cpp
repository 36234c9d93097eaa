#include "io/text/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/error.hpp"

namespace boulevard {
namespace {

constexpr size_t kLongestShown = 60;  ///< Bytes of a user's text in a message.

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Counts insertions, deletions, changes and swaps of neighbours.
size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      const size_t change = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      cost[i][j] = std::min({change, cost[i - 1][j] + 1, cost[i][j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost.back().back();
}

}  // namespace

std::string_view trim_spaces(std::string_view text) {
  static constexpr std::array<std::string_view, 7> kSpaces = {" ",      "\t",     "\n",    "\u00A0",
                                                              "\u202F", "\u200B", "\u3000"};
  const auto is_ink = [](char c) { return c > ' ' && c <= '~'; };
  for (size_t before = 0; before != text.size() && !text.empty();) {
    if (is_ink(text.front()) && is_ink(text.back())) break;
    before = text.size();
    for (const std::string_view space : kSpaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  std::transform(lower.begin(), lower.end(), lower.begin(), lower_letter);
  return lower;
}

std::string fold_name(std::string_view name) {
  std::string folded = ascii_lower(name);
  std::erase_if(folded, [](char c) { return !(c >= 'a' && c <= 'z') && !(c >= '0' && c <= '9'); });
  return folded;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  const auto is_control = [](char c) { return static_cast<uint8_t>(c) < ' ' || c == 0x7F; };
  std::replace_if(shown.begin(), shown.end(), is_control, ' ');
  return shown;
}

std::string in_quotes(std::string_view text) {
  if (text.size() <= kLongestShown) return '"' + printable(text) + '"';
  size_t cut = kLongestShown;
  while (cut > 0 && (static_cast<uint8_t>(text[cut]) & 0xC0U) == 0x80U) --cut;  // Not inside a character.
  return '"' + printable(text.substr(0, cut)) + "...\"";
}

std::string join_words(const Words& words) {
  std::string list;
  for (const std::string_view word : words) list.append(list.empty() ? "" : ", ").append(word);
  return list;
}

std::string_view nearest_word(std::string_view word, const Words& choices) {
  const std::string given = fold_name(word.substr(0, kLongestShown));
  std::string_view nearest;
  size_t fewest = std::max<size_t>(1, given.size() / 3) + 1;
  for (const std::string_view choice : choices) {
    const std::string known = fold_name(choice);
    const bool same_stem =
        std::min(given.size(), known.size()) >= 3 && (given.starts_with(known) || known.starts_with(given));
    const size_t slips =
        std::min(slips_between(given, known), same_stem ? std::max<size_t>(1, given.size() / 3) : fewest);
    if (slips < fewest && slips < known.size()) {
      fewest = slips;
      nearest = choice;
    }
  }
  return nearest;
}

std::string did_you_mean(std::string_view word, const Words& choices) {
  const std::string_view nearest = nearest_word(word, choices);
  return nearest.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearest);
}

size_t parse_choice(std::string_view word, const Words& choices) {
  const auto found = std::find(choices.begin(), choices.end(), ascii_lower(trim_spaces(word)));
  if (found != choices.end()) return static_cast<size_t>(found - choices.begin());
  throw InputError(fmt::format("{} is not one of {}{}", in_quotes(word), join_words(choices),
                               did_you_mean(word, choices)));
}

}  // namespace boulevard
