#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/csv_reader.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard {

/// Whether a cell labels a row of sums, such as "Grand total".
bool names_a_total(std::string_view cell);

struct CsvColumn {
  Words names;  ///< Its own name, then others that people give it.
  bool required = true;
};

/// A table as people save it. It finds the header below any title, tells the delimiter from it, matches
/// columns by name in any case and order, and passes over empty rows, comments and repeats of the header.
class CsvTable {
 public:
  /// `text` is decoded and must outlive the table. Throws `InputError` if a column is missing or repeated.
  CsvTable(std::string_view text, std::string file_name, std::vector<CsvColumn> columns);

  /// For an optional column that the header has turned out to need. A total or a note is told by lacking it.
  void require(size_t column) { columns_[column].required = true; }

  /// Moves to the next row that holds data; false at the end.
  bool next();

  /// Columns are numbered as they were given. One that the file lacks has no heading and empty cells.
  std::string_view heading(size_t column) const;
  std::string_view cell(size_t column) const;

  /// Gives `parse(cell)`, and names the file, line and column in any `InputError`.
  template <class Parse>
  auto read(size_t column, const Parse& parse) const {
    return in_context([&] { return place() + " " + std::string(columns_[column].names[0]); },
                      [&] {
                        if (cell(column).empty()) throw InputError("is missing");
                        return parse(cell(column));
                      });
  }

  uint32_t line() const { return reader_.line(); }
  /// "trips.csv:14:"
  std::string place() const;
  /// What has been passed over so far, for the user to know.
  std::vector<std::string> warnings() const;

 private:
  void find_header(std::string_view text);
  void match_columns();
  Words unused_headings() const;
  bool is_note(size_t filled) const;
  bool lacks_required_cell() const;
  void check_row_width() const;

  std::string file_name_;
  std::vector<CsvColumn> columns_;
  std::vector<std::string> headings_;
  std::vector<size_t> positions_;  ///< Of each column among the headings; past the end if it is absent.
  char delimiter_ = ',';
  CsvReader reader_{"", ','};
  uint32_t notes_ = 0;  ///< Rows that cannot be data, such as units, a total or a source.
  uint32_t first_note_line_ = 0;
};

}  // namespace boulevard
