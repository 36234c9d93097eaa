#include "io/gtfs/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "io/gtfs/limits.hpp"
#include "io/text/encoding.hpp"
#include "io/text/times.hpp"

namespace boulevard::gtfs {
namespace {

constexpr size_t kBlockBytes = size_t{1} << 18U;

/// How many of the bytes are whole rows. A line may end inside quotes, but a lost quote must not hold up the
/// rest of the file.
size_t whole_rows_size(std::string_view bytes) {
  bytes.remove_suffix(1);  // What follows a last carriage return is not known yet.
  const size_t last = bytes.rfind(bytes.find('\n') == std::string_view::npos ? '\r' : '\n');
  if (last == std::string_view::npos) return 0;
  auto quotes = std::count(bytes.begin(), bytes.begin() + static_cast<ptrdiff_t>(last), '"');
  constexpr size_t kLongestQuotedBytes = 10'000;
  for (size_t at = last; at > 0 && last - at < kLongestQuotedBytes; --at) {
    if (bytes[at] == '"') --quotes;
    if (bytes[at] == '\n' && quotes % 2 == 0) return at + 1;
  }
  return last + 1;
}

bool is_wide(std::string_view start) {
  return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF") ||
         start.substr(0, 2).find('\0') != std::string_view::npos;
}

}  // namespace

Rows::Rows(const Source::File& file, Words required, const Words& optional)
    : file_name_(file.name), read_(file.open()), names_(std::move(required)) {
  const size_t needed = names_.size();
  names_.insert(names_.end(), optional.begin(), optional.end());
  positions_.assign(names_.size(), SIZE_MAX);
  read_more();
  if (is_wide(raw_)) {
    while (!at_end_) {
      check_count(raw_.size() / 1'000'000, kLargestWideFileMb, "MB in a file that is not UTF-8");
      read_more();
    }
  }
  read_header(needed);
}

void Rows::read_more() {
  const size_t before = raw_.size();
  raw_.resize(before + kBlockBytes);
  const size_t count = read_(raw_.data() + before, kBlockBytes);
  raw_.resize(before + count);
  at_end_ = count == 0;
  bytes_read_ += count;
  check_count(bytes_read_ / 1'000'000, kLargestFileMb, "MB in one file");
}

bool Rows::next_block() {
  size_t size = 0;
  while (size == 0 && !at_end_) {
    check_count(raw_.size(), kLongestRowBytes + kBlockBytes, "bytes in a row");
    read_more();
    if (!at_end_) size = whole_rows_size(raw_);
  }
  if (at_end_) size = raw_.size();
  if (size == 0) return false;
  block_ = decode_text(raw_.substr(0, size), file_name_);
  raw_.erase(0, size);
  reader_ = CsvReader(block_, delimiter_, next_line_);
  next_line_ += static_cast<uint32_t>(std::count(block_.begin(), block_.end(), '\n'));
  return true;
}

bool Rows::next_row() {
  for (;;) {
    while (!reader_.next()) {
      if (!next_block()) return false;
    }
    const std::vector<std::string>& cells = reader_.cells();
    if (std::any_of(cells.begin(), cells.end(), [](const std::string& cell) { return !cell.empty(); }))
      return true;
  }
}

void Rows::read_header(size_t required) {
  if (!next_block()) return;
  const std::string_view text = trim_spaces(block_);
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const size_t mark = first_line.find_first_of(",;\t");
  if (mark != std::string_view::npos) delimiter_ = first_line[mark];
  reader_ = CsvReader(block_, delimiter_);
  // A spreadsheet may name its delimiter on a line of its own.
  if (!next_row() || (first_line.starts_with("sep=") && !next_row())) return;
  headings_ = reader_.cells();
  for (size_t column = 0; column < names_.size(); ++column) {
    const std::string name = fold_name(names_[column]);
    const auto found = std::find_if(headings_.begin(), headings_.end(),
                                    [&](const std::string& heading) { return fold_name(heading) == name; });
    if (found != headings_.end()) {
      positions_[column] = static_cast<size_t>(found - headings_.begin());
    } else if (column < required) {
      throw InputError(fmt::format("{}: there is no column \"{}\"; the first row must name the columns",
                                   place(), names_[column]));
    }
  }
}

bool Rows::next() {
  while (next_row()) {
    const std::vector<std::string>& cells = reader_.cells();
    if (cells == headings_) continue;  // Files that were joined end to end.
    // With a comma too many, the values after it would be read from the wrong columns.
    for (size_t k = headings_.size(); k < cells.size(); ++k) {
      if (cells[k].empty()) continue;
      throw InputError(fmt::format(
          "{}: this row has {} cells and the header {}; put quotes round a value with a \"{}\" in it",
          place(), cells.size(), headings_.size(), printable({&delimiter_, 1})));
    }
    return true;
  }
  return false;
}

const std::string& Rows::text(size_t column) const {
  check_count(cell(column).size(), kLongestValueBytes, "bytes in an id or a name");
  return cell(column);
}

std::string Rows::place() const { return fmt::format("{}:{}", file_name_, std::max(reader_.line(), 1U)); }

void Rows::check_count(size_t count, size_t most, std::string_view what) const {
  if (count > most) throw InputError(fmt::format("{}: goes beyond the limit of {} {}", place(), most, what));
}

int32_t parse_call_time(std::string_view text) {
  const auto digit = [&](size_t from_end) { return text[text.size() - from_end] - '0'; };
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (text.size() == 8 && text[2] == ':' && text[5] == ':' &&
      std::count_if(text.begin(), text.end(), is_digit) == 6 && digit(5) < 6 && digit(2) < 6) {
    return (digit(8) * 10 + digit(7)) * 3600 + (digit(5) * 10 + digit(4)) * 60 + digit(2) * 10 + digit(1);
  }
  if (text.find(':') == std::string_view::npos)
    throw InputError(in_quotes(text) + " is not a time, such as 08:00:00");
  const auto seconds = static_cast<int32_t>(parse_time_of_day(text) / kTicksPerSecond);
  if (seconds <= kLatestCallS) return seconds;
  throw InputError(fmt::format("{} is beyond the limit of {} hours", in_quotes(text), kLatestCallS / 3600));
}

uint32_t parse_whole(std::string_view text) {
  uint32_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return value;
  return static_cast<uint32_t>(parse_count(text, 0, UINT32_MAX));
}

double parse_real(std::string_view text) {
  constexpr double kLargest = 1e12;
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && std::abs(value) <= kLargest) return value;
  return parse_number(text, -kLargest, kLargest);
}

LonLat read_place(const Rows& rows, size_t lon_column, size_t lat_column) {
  const double lat = rows.read(lat_column, parse_degrees);
  return {rows.read(lon_column, parse_degrees), lat};
}

}  // namespace boulevard::gtfs
