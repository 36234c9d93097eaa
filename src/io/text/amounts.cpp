#include "io/text/amounts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

constexpr char kEitherMark = '?';

/// Drops spaces and apostrophes that stand before a group of three digits.
std::string without_group_gaps(std::string_view text) {
  std::string digits(trim_spaces(text));
  for (const std::string_view gap : {" ", "'", "_", "\u00A0", "\u202F", "\u2019"}) {
    for (size_t at = digits.find(gap, 1); at != std::string::npos; at = digits.find(gap, at + 1)) {
      const size_t group = at + gap.size();
      if (std::min(digits.find_first_not_of("0123456789", group), digits.size()) == group + 3)
        digits.erase(at, gap.size());
    }
  }
  return digits;
}

/// The decimal mark that a number's own form shows: 0 if it has no mark, `kEitherMark` if it could be either.
char decimal_mark_shown(std::string_view number) {
  const size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return 0;
  const size_t first = number.find_first_of(".,");
  if (first != last && number[first] == number[last]) return number[last] == '.' ? ',' : '.';
  const bool like_thousands = first == last && last >= 1 && last <= 3 && number[0] != '0' &&
                              number.size() == last + 4 &&
                              number.find_first_not_of("0123456789.,") == std::string_view::npos;
  return like_thousands ? kEitherMark : number[last];
}

/// None unless each thousands mark stands before three digits.
std::optional<double> number_with_mark(std::string number, char decimal_mark) {
  const char thousands = decimal_mark == '.' ? ',' : '.';
  for (size_t at = number.find(thousands); at != std::string::npos; at = number.find(thousands, at)) {
    if (std::min(number.find_first_not_of("0123456789", at + 1), number.size()) != at + 4)
      return std::nullopt;
    number.erase(at, 1);
  }
  return try_number(number);
}

}  // namespace

bool AmountReader::is_blank(std::string_view text) {
  const std::string lower = ascii_lower(trim_spaces(text));
  const Words blanks = {"", "-", ".", "\u2013", "\u2014", "na", "n/a", "nan", "null"};
  return std::find(blanks.begin(), blanks.end(), lower) != blanks.end();
}

void AmountReader::observe(std::string_view text) {
  if (text.find_first_of(".,") == std::string_view::npos) return;
  const std::string number = without_group_gaps(text);
  const char mark = decimal_mark_shown(number);
  if (mark != kEitherMark && number_with_mark(number, mark)) ++(mark == '.' ? for_point_ : for_comma_);
}

bool AmountReader::presume_whole(std::string_view text) {
  if (for_point_ + for_comma_ > 0 || decimal_mark_shown(without_group_gaps(text)) != kEitherMark)
    return false;
  ++(text.find(',') != std::string_view::npos ? for_point_ : for_comma_);
  return true;
}

char AmountReader::decimal_mark() const {
  if ((for_point_ > 0) == (for_comma_ > 0)) return kEitherMark;
  return for_point_ > 0 ? '.' : ',';
}

double AmountReader::read(std::string_view text, double most) const {
  if (text.empty() || text == "0") return 0;
  const std::string number = without_group_gaps(text);
  const char shown = decimal_mark_shown(number);
  const char mark = shown == kEitherMark ? decimal_mark() : shown;
  if (mark == kEitherMark) {
    const size_t at = number.find_first_of(".,");
    throw InputError(fmt::format("{} is ambiguous; write {}{} for thousands, or {}0 for a fraction",
                                 in_quotes(text), number.substr(0, at), number.substr(at + 1), number));
  }
  const auto value = number_with_mark(number, mark);
  if (!value && is_blank(text)) return 0;
  if (!value) throw InputError(in_quotes(text) + " is not a number");
  if (*value < 0 || *value > most)
    throw InputError(fmt::format("{} is not between 0 and {}", in_quotes(text), most));
  return *value;
}

}  // namespace boulevard
