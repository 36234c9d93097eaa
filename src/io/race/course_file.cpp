#include "io/race/course_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "io/text/encoding.hpp"
#include "io/text/values.hpp"

namespace boulevard {
namespace {

constexpr size_t kMostBricksAcross = 64;

struct CourseText {
  std::string_view name;
  std::string_view text;
};

constexpr std::array kCourseTexts = {
#include "built_in_courses.inc"
};

class CourseReader {
 public:
  explicit CourseReader(std::string_view file_name) : file_name_(file_name) {
    course_.name = std::filesystem::path(file_name).stem().string();
  }

  race::Course read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = trim_spaces(text.substr(0, text.find('\n')));
      text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
      ++line_;
      in_context([&] { return fmt::format("{}:{}:", file_name_, line_); }, [&] { read_line(line); });
    }
    if (course_.rows.empty())
      throw InputError(fmt::format("{}: has no rows of pieces, such as \"E E* NE .\"", file_name_));
    if (!has_start_)
      throw InputError(fmt::format("{}: has no start; put * after one piece, as in E*", file_name_));
    if (const auto fault = race::find_fault(course_)) {
      throw InputError(fmt::format(
          "{}:{}: brick {} of this row {}{}", file_name_, row_lines_[static_cast<size_t>(fault->brick.row)],
          fault->brick.column + 1, fault->cause,
          " (the second, fourth and so on of the rows lie half a brick to the east)"));
    }
    return course_;
  }

 private:
  void read_line(std::string_view line) {
    const size_t sign = line.find_first_of("=:");
    if (sign < line.find('#'))
      return read_setting(trim_spaces(line.substr(0, sign)), trim_spaces(line.substr(sign + 1)));
    read_row(trim_spaces(line.substr(0, line.find('#'))));
  }

  /// A value runs to a comment, or to its closing quote.
  static std::string_view plain_value(std::string_view value) {
    for (const auto& [opening, closing] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"“", "”"}}) {
      const size_t end = value.find(closing, opening.size());
      if (value.starts_with(opening) && end != std::string_view::npos)
        return value.substr(opening.size(), end - opening.size());
    }
    return trim_spaces(value.substr(0, value.find('#')));
  }

  void read_setting(std::string_view word, std::string_view given) {
    const Words keys = {"format", "name", "width"};
    const std::string_view key = keys[parse_choice(word, keys)];
    if (!seen_.insert(key).second) throw InputError(fmt::format("\"{}\" is given twice", key));
    in_context([&] { return key; },
               [&] {
                 std::string_view value = plain_value(given);
                 if (key == "name") {
                   if (!value.empty()) course_.name = printable(value);
                 } else if (key == "width") {
                   if (value.ends_with('m')) value.remove_suffix(1);
                   course_.width_m = parse_number(value, race::kNarrowestCourseM, race::kWidestCourseM);
                 } else if (const int64_t format = parse_count(value, 1, INT32_MAX); format > kCourseFormat) {
                   throw InputError(fmt::format("{} needs a newer Boulevard; this one reads format {}",
                                                format, kCourseFormat));
                 }
               });
  }

  /// Indentation is for the eye alone, since editors and mail change it.
  void read_row(std::string_view line) {
    constexpr std::string_view kBetween = " \t,;|\xC2\xA0";
    std::vector<race::Piece> row;
    while (line.find_first_not_of(kBetween) != std::string_view::npos) {
      line.remove_prefix(line.find_first_not_of(kBetween));
      const std::string_view word = line.substr(0, line.find_first_of(kBetween));
      row.push_back(
          read_piece(word, {static_cast<int32_t>(course_.rows.size()), static_cast<int32_t>(row.size())}));
      line.remove_prefix(word.size());
    }
    if (row.empty()) return;
    if (std::max(row.size(), course_.rows.size() + 1) > kMostBricksAcross)
      throw InputError(fmt::format("a course has at most {0} rows of {0} bricks", kMostBricksAcross));
    course_.rows.push_back(std::move(row));
    row_lines_.push_back(line_);
  }

  race::Piece read_piece(std::string_view word, race::Brick brick) {
    const Words pieces = {"e", "ne", "nw", "w", "sw", "se", "x", "."};
    std::string plain = ascii_lower(word);
    const bool starts = std::erase(plain, '*') > 0;
    const auto piece = static_cast<size_t>(std::find(pieces.begin(), pieces.end(), plain) - pieces.begin());
    if (piece == pieces.size()) {
      throw InputError(
          in_quotes(word) +
          " is not one of the pieces E, NE, NW, W, SW, SE and X, or a dot for none; the start has a * "
          "straight after it, and settings read \"width = 12\"");
    }
    if (starts && has_start_) throw InputError(in_quotes(word) + " is a second start; a course has one *");
    if (starts && piece >= static_cast<size_t>(race::Piece::kFlyover))
      throw InputError(in_quotes(word) + " cannot be the start; put the * after a direction, as in E*");
    if (starts) course_.start = brick;
    has_start_ |= starts;
    return static_cast<race::Piece>(piece);
  }

  std::string_view file_name_;
  race::Course course_;
  std::vector<uint32_t> row_lines_;
  std::set<std::string_view> seen_;
  uint32_t line_ = 0;
  bool has_start_ = false;
};

}  // namespace

race::Course parse_course(std::string bytes, std::string_view file_name) {
  return CourseReader(file_name).read(decode_text(std::move(bytes), file_name));
}

Words built_in_courses() {
  Words names;
  for (const CourseText& course : kCourseTexts) names.push_back(course.name);
  return names;
}

race::Course built_in_course(std::string_view name) {
  const CourseText& course = kCourseTexts.at(
      in_context([] { return "course"; }, [&] { return parse_choice(name, built_in_courses()); }));
  return parse_course(std::string(course.text), course.name);
}

}  // namespace boulevard
