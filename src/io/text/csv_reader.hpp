#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace boulevard {

/// Splits decoded text into rows of trimmed cells. A cell in double quotes may hold delimiters, line breaks
/// and doubled quotes. With a space as the delimiter, a run of spaces counts as one.
class CsvReader {
 public:
  /// `text` must outlive the reader. `first_line` is the line of the file that it starts on.
  CsvReader(std::string_view text, char delimiter, uint32_t first_line = 1)
      : rest_(text), delimiter_(delimiter), next_line_(first_line) {}

  /// Moves to the next row; false at the end.
  bool next();

  const std::vector<std::string>& cells() const { return cells_; }
  uint32_t line() const { return line_; }
  /// The row has an opening quote without a closing one, and was split as if the quote were a letter.
  bool has_open_quote() const { return open_quote_; }

 private:
  void skip_padding();
  bool read_quoted(std::string& cell);

  std::string_view rest_;
  char delimiter_;
  uint32_t line_ = 0;
  uint32_t next_line_;
  bool open_quote_ = false;
  std::vector<std::string> cells_;
};

}  // namespace boulevard
