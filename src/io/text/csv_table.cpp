#include "io/text/csv_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace boulevard {
namespace {

constexpr uint32_t kMostLinesAboveHeader = 200;
constexpr size_t kLongestHeaderBytes = 1'000'000;
constexpr size_t kMostCellsInNote = 2;  ///< "Total, 200" is a note. A third cell makes it a damaged row.
constexpr size_t kMostIgnoredShown = 10;

/// A unit in brackets, as in "Depart (hh:mm)", is no part of the name.
std::vector<std::string> fold_headings(const std::vector<std::string>& headings) {
  std::vector<std::string> folded;
  folded.reserve(headings.size());
  for (const std::string_view heading : headings)
    folded.push_back(fold_name(heading.substr(0, heading.find_first_of("(["))));
  return folded;
}

/// The headings that stand for a column. Its other names count only if its own is absent.
std::vector<size_t> positions_of(const CsvColumn& column, const std::vector<std::string>& folded_headings) {
  std::vector<size_t> positions;
  for (const std::string_view name : column.names) {
    const std::string folded = fold_name(name);
    for (size_t k = 0; k < folded_headings.size(); ++k) {
      if (folded_headings[k] == folded) positions.push_back(k);
    }
    if (name == column.names[0] && !positions.empty()) break;
  }
  return positions;
}

size_t count_known_columns(const std::vector<std::string>& cells, const std::vector<CsvColumn>& columns) {
  const std::vector<std::string> folded = fold_headings(cells);
  return static_cast<size_t>(std::count_if(columns.begin(), columns.end(), [&](const CsvColumn& column) {
    return !positions_of(column, folded).empty();
  }));
}

bool holds_digit(const std::string& cell) { return cell.find_first_of("0123456789") != std::string::npos; }

std::string expected_header(const std::vector<CsvColumn>& columns) {
  Words names;
  for (const CsvColumn& column : columns) {
    if (column.required) names.push_back(column.names[0]);
  }
  return join_words(names);
}

}  // namespace

bool names_a_total(std::string_view cell) {
  const std::string name = fold_name(cell);
  return name.ends_with("total") || name == "totals" || name == "sum" || name == "mean" || name == "average";
}

CsvTable::CsvTable(std::string_view text, std::string file_name, std::vector<CsvColumn> columns)
    : file_name_(std::move(file_name)), columns_(std::move(columns)) {
  find_header(text);
  match_columns();
}

void CsvTable::find_header(std::string_view text) {
  if (trim_spaces(text).empty()) {
    throw InputError(
        fmt::format("{}: is empty; it needs the columns {}", file_name_, expected_header(columns_)));
  }
  size_t most_known = 0;
  for (uint32_t number = 1; number <= kMostLinesAboveHeader && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    // Spaces come last, and only for a line with no other delimiter, since a title may name the columns.
    for (const char delimiter : std::string_view(",;\t| ")) {
      if (delimiter == ' ' && line.find_first_of(",;\t|") != std::string_view::npos) break;
      CsvReader trial(line.substr(0, kLongestHeaderBytes), delimiter);
      const size_t known = trial.next() ? count_known_columns(trial.cells(), columns_) : 0;
      if (known <= most_known) continue;
      most_known = known;
      delimiter_ = delimiter;
      reader_ = CsvReader(text, delimiter, number);
    }
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  if (most_known < 2) {
    throw InputError(fmt::format("{}: has no header row that names the columns {}", file_name_,
                                 expected_header(columns_)));
  }
  reader_.next();
  headings_ = reader_.cells();
}

void CsvTable::match_columns() {
  const std::vector<std::string> folded = fold_headings(headings_);
  for (const CsvColumn& column : columns_) {
    const std::vector<size_t> found = positions_of(column, folded);
    if (found.size() > 1) {
      throw InputError(
          fmt::format("{} more than one column stands for \"{}\"; keep one", place(), column.names[0]));
    }
    positions_.push_back(found.empty() ? SIZE_MAX : found[0]);
  }
  for (size_t k = 0; k < columns_.size(); ++k) {
    if (!columns_[k].required || positions_[k] != SIZE_MAX) continue;
    const std::string_view nearest = nearest_word(columns_[k].names[0], unused_headings());
    throw InputError(fmt::format("{} there is no column \"{}\"; {}", place(), columns_[k].names[0],
                                 nearest.empty() ? "the header needs " + expected_header(columns_)
                                                 : "is " + in_quotes(nearest) + " meant to be it?"));
  }
}

Words CsvTable::unused_headings() const {
  Words unused;
  for (size_t k = 0; k < headings_.size(); ++k) {
    const bool used = std::find(positions_.begin(), positions_.end(), k) != positions_.end();
    if (!used && !headings_[k].empty()) unused.push_back(headings_[k]);
  }
  return unused;
}

bool CsvTable::next() {
  while (reader_.next()) {
    const std::vector<std::string>& cells = reader_.cells();
    const auto filled = static_cast<size_t>(
        std::count_if(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); }));
    if (filled == 0 || cells == headings_) continue;
    if (reader_.has_open_quote() && !cells[0].starts_with('#'))
      throw InputError(place() + " a double quote is opened and not closed");
    if (!is_note(filled)) {
      check_row_width();
      return true;
    }
    if (notes_++ == 0) first_note_line_ = line();
  }
  return false;
}

bool CsvTable::is_note(size_t filled) const {
  const std::vector<std::string>& cells = reader_.cells();
  // "#12" is an id, and "# 12" or a remark is not.
  if (cells[0].starts_with('#') && (cells[0].starts_with("# ") || cells.size() < headings_.size()))
    return true;
  if (std::none_of(cells.begin(), cells.end(), holds_digit)) return true;  // Such as a row of units.
  if (lacks_required_cell() && names_a_total(cells[0])) return true;
  if (filled > kMostCellsInNote || !lacks_required_cell()) return false;
  for (const char other : std::string_view(",;\t")) {
    if (other == delimiter_ && cells.size() > 1) continue;
    const auto marks = static_cast<size_t>(std::count(cells[0].begin(), cells[0].end(), other));
    if (marks == 0 || marks + 2 < columns_.size()) continue;
    throw InputError(place() + " this row is not separated in the same way as the header");
  }
  return true;
}

bool CsvTable::lacks_required_cell() const {
  for (size_t k = 0; k < columns_.size(); ++k) {
    if (columns_[k].required && cell(k).empty()) return true;
  }
  return false;
}

void CsvTable::check_row_width() const {
  const std::vector<std::string>& cells = reader_.cells();
  size_t width = cells.size();
  while (width > 0 && cells[width - 1].empty()) --width;
  if (width <= headings_.size()) return;
  throw InputError(
      fmt::format("{} this row has {} cells and the header {}{}", place(), width, headings_.size(),
                  delimiter_ == ','
                      ? "; put quotes round a value with a comma in it, such as a number with a decimal comma"
                      : ""));
}

std::string_view CsvTable::heading(size_t column) const {
  return positions_[column] < headings_.size() ? std::string_view(headings_[positions_[column]]) : "";
}

std::string_view CsvTable::cell(size_t column) const {
  const std::vector<std::string>& cells = reader_.cells();
  return positions_[column] < cells.size() ? std::string_view(cells[positions_[column]]) : "";
}

std::string CsvTable::place() const { return fmt::format("{}:{}:", file_name_, line()); }

std::vector<std::string> CsvTable::warnings() const {
  Words absent;
  for (size_t k = 0; k < columns_.size(); ++k) {
    if (positions_[k] == SIZE_MAX) absent.push_back(columns_[k].names[0]);
  }
  std::vector<std::string> warnings;
  for (const std::string_view heading : unused_headings()) {
    if (warnings.size() == kMostIgnoredShown) break;
    warnings.push_back(fmt::format("{}: column {} is ignored{}", file_name_, in_quotes(heading),
                                   did_you_mean(heading, absent)));
  }
  if (notes_ > 0) {
    warnings.push_back(fmt::format("{}:{}: this row{} taken for a note and left out", file_name_,
                                   first_note_line_,
                                   notes_ == 1 ? " was" : fmt::format(" and {} more were each", notes_ - 1)));
  }
  return warnings;
}

}  // namespace boulevard
