#include "io/text/csv_reader.hpp"

#include <algorithm>

#include "io/text/words.hpp"

namespace boulevard {
namespace {

/// As many as a spreadsheet has. What lies beyond stays in the last cell, so a row's memory is bounded.
constexpr size_t kMostCellsInRow = 16384;

}  // namespace

bool CsvReader::next() {
  if (rest_.empty()) return false;
  cells_.clear();
  line_ = next_line_++;
  open_quote_ = false;
  for (bool more = true; more;) {
    skip_padding();
    std::string& cell = cells_.emplace_back();
    if (rest_.starts_with('"') && !read_quoted(cell)) open_quote_ = true;
    const char delimiter = cells_.size() < kMostCellsInRow ? delimiter_ : '\n';
    const auto* stop =
        std::find_if(rest_.begin(), rest_.end(), [delimiter](char c) { return c == delimiter || c == '\n'; });
    const auto size = static_cast<size_t>(stop - rest_.begin());
    cell += trim_spaces(rest_.substr(0, size));
    more = size < rest_.size() && rest_[size] != '\n';
    rest_.remove_prefix(std::min(size + 1, rest_.size()));
  }
  return true;
}

void CsvReader::skip_padding() {
  while (rest_.starts_with(' ')) rest_.remove_prefix(1);
  if (rest_.starts_with("=\"")) rest_.remove_prefix(1);  // How exporters keep Excel from changing a value.
}

bool CsvReader::read_quoted(std::string& cell) {
  std::string inside;
  for (size_t from = 1;;) {
    const size_t quote = rest_.find('"', from);
    if (quote == std::string_view::npos) return false;
    inside += rest_.substr(from, quote - from);
    if (rest_.substr(quote + 1).starts_with('"')) {
      inside += '"';
      from = quote + 2;
      continue;
    }
    // A lost quote must not swallow the rows up to the next quoted cell.
    const auto lines = static_cast<uint32_t>(std::count(inside.begin(), inside.end(), '\n'));
    const std::string_view after = rest_.substr(quote + 1, 1);
    if (lines > 0 && !after.empty() && after[0] != delimiter_ && after[0] != '\n' && after[0] != ' ')
      return false;
    next_line_ += lines;
    cell = trim_spaces(inside);
    rest_.remove_prefix(quote + 1);
    return true;
  }
}

}  // namespace boulevard
