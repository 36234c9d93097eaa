#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/gtfs/source.hpp"
#include "io/text/csv_reader.hpp"
#include "io/text/values.hpp"
#include "io/text/words.hpp"

namespace boulevard::gtfs {

/// The rows of one of a feed's files, a block at a time. An empty file has none.
class Rows {
 public:
  /// Columns are numbered as they are given, the required first. Throws `InputError` if one is missing.
  Rows(const Source::File& file, Words required, const Words& optional = {});
  Rows(const Rows&) = delete;
  Rows& operator=(const Rows&) = delete;

  /// Moves to the next row that holds data; false at the end.
  bool next();

  /// Empty if the file lacks the column.
  const std::string& cell(size_t column) const {
    return positions_[column] < reader_.cells().size() ? reader_.cells()[positions_[column]] : nothing_;
  }
  /// The same, for keeping. Throws `InputError` if it is too long for an id or a name.
  const std::string& text(size_t column) const;

  /// Gives `parse(cell)`, and names the file, line and column in any `InputError`.
  template <class Parse>
  auto read(size_t column, const Parse& parse) const {
    return in_context([&] { return place() + ": " + std::string(names_[column]); },
                      [&] {
                        if (cell(column).empty()) throw InputError("is missing");
                        return parse(cell(column));
                      });
  }
  template <class Parse, class Value>
  Value read_or(size_t column, const Parse& parse, Value otherwise) const {
    return cell(column).empty() ? otherwise : static_cast<Value>(read(column, parse));
  }

  /// "city.zip/stops.txt:14"
  std::string place() const;
  /// Throws `InputError` if `count` is over the limit.
  void check_count(size_t count, size_t most, std::string_view what) const;

 private:
  bool next_block();
  void read_more();
  bool next_row();
  void read_header(size_t required);

  std::string file_name_;
  ReadBytes read_;
  uint64_t bytes_read_ = 0;
  bool at_end_ = false;
  std::string raw_;  ///< Read, and not yet in a block.
  std::string block_;
  uint32_t next_line_ = 1;
  char delimiter_ = ',';
  CsvReader reader_{"", ','};
  Words names_;
  std::vector<std::string> headings_;
  std::vector<size_t> positions_;  ///< Of each column among the headings; past the end if it is absent.
  std::string nothing_;
};

// Values as the specification writes them, quickly, and then as people and spreadsheets do.

/// Seconds since the midnight of the service day.
int32_t parse_call_time(std::string_view text);
uint32_t parse_whole(std::string_view text);
double parse_real(std::string_view text);
LonLat read_place(const Rows& rows, size_t lon_column, size_t lat_column);

}  // namespace boulevard::gtfs
