#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/files/output_file.hpp"
#include "io/text/decimal.hpp"

namespace boulevard {

/// Text as one CSV cell. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string csv_cell(std::string_view text);

/// Streams rows to a file that appears on `commit`.
class CsvWriter {
 public:
  CsvWriter(const std::filesystem::path& path, std::string_view header) : file_(path) {
    file_.text().append(header) += '\n';
  }

  CsvWriter& text(std::string_view value) { return word(csv_cell(value)); }
  /// For the program's own words, and for what `csv_cell` gave.
  CsvWriter& word(std::string_view value) {
    file_.text() += value;
    return blank();
  }
  CsvWriter& integer(int64_t value) {
    append_integer(file_.text(), value);
    return blank();
  }
  /// A number that is not finite leaves the cell blank.
  CsvWriter& decimal(double value, int decimals) {
    if (std::isfinite(value)) append_decimal(file_.text(), value, decimals);
    return blank();
  }
  CsvWriter& blank() {
    file_.text() += ',';
    return *this;
  }
  void end_row() {
    file_.text().back() = '\n';
    file_.spill();
  }
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
};

}  // namespace boulevard
