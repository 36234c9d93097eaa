#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace boulevard {

using Words = std::vector<std::string_view>;

/// Drops spaces at both ends, the no-break and zero-width ones of word processors too.
std::string_view trim_spaces(std::string_view text);
std::string ascii_lower(std::string_view text);

/// Keeps letters and digits alone, in lower case, so that "From Lon", "fromLon" and "from_lon" are equal.
std::string fold_name(std::string_view name);

/// Replaces control characters, so that users' text cannot steer a terminal or break a line.
std::string printable(std::string_view text);
/// A user's text as a message shows it: printable, cut short if long, and in quotes.
std::string in_quotes(std::string_view text);

std::string join_words(const Words& words);

/// The choice that `word` is most likely a slip for; empty if none is close.
std::string_view nearest_word(std::string_view word, const Words& choices);
/// `; did you mean "x"?`, or nothing if no choice is close.
std::string did_you_mean(std::string_view word, const Words& choices);

/// The index of the choice that `word` names, in any letter case. Throws `InputError` if it names none.
size_t parse_choice(std::string_view word, const Words& choices);

}  // namespace boulevard
