#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "io/text/amounts.hpp"
#include "io/zones/matrix_header.hpp"
#include "io/zones/period.hpp"
#include "io/zones/zone_tables.hpp"

namespace boulevard {
namespace {

constexpr size_t kMostMatrixCells = 20'000'000;

auto identity_of(const MatrixCell& cell) {
  return std::tie(cell.from, cell.to, cell.start_s, cell.end_s, cell.mode, cell.vehicle);
}

/// The rows under a header, in either form.
class MatrixRows {
 public:
  MatrixRows(const MatrixHeader& header, const std::string& file_name, const ZoneIndex& zones)
      : header_(header), file_name_(file_name), zones_(zones), reader_(header.rows) {}

  /// Moves to the next row that holds data; false at the end.
  bool next() {
    while (reader_.next()) {
      const std::vector<std::string>& cells = reader_.cells();
      const auto filled =
          std::count_if(cells.begin(), cells.end(), [](const auto& cell) { return !cell.empty(); });
      if (filled == 0 || cells == header_.cells || is_total(kOriginField) || is_total(kDestinationField))
        continue;
      if (!is_note(filled)) {
        check_shape();
        return true;
      }
      if (notes_++ == 0) first_note_line_ = reader_.line();
    }
    return false;
  }

  std::string_view cell(size_t position) const {
    return position < reader_.cells().size() ? std::string_view(reader_.cells()[position]) : "";
  }
  std::string_view field(MatrixField which) const { return cell(header_.fields.at(which)); }
  std::string place() const { return fmt::format("{}:{}:", file_name_, reader_.line()); }

  /// Gives `parse(cell)`, and names the file, line and column in any `InputError`.
  template <class Parse>
  auto read(MatrixField which, const Parse& parse) const {
    return in_context([&] { return fmt::format("{} {}", place(), name_of(which)); },
                      [&] {
                        if (field(which).empty()) throw InputError("is missing");
                        return parse(field(which));
                      });
  }

  void warn_of_notes(const Warn& warn) const {
    if (notes_ == 0) return;
    warn(fmt::format("{}:{}: this row{} taken for a note and left out", file_name_, first_note_line_,
                     notes_ == 1 ? " was" : fmt::format(" and {} more were each", notes_ - 1)));
  }

 private:
  bool is_total(MatrixField which) const { return names_a_total(field(which)) && !zones_.find(field(which)); }

  /// A comment, a source or a row of units.
  bool is_note(ptrdiff_t filled) const {
    if (zones_.find(field(kOriginField)) || zones_.find(field(kDestinationField))) return false;
    const std::string_view first = cell(0);
    if (first.starts_with('#')) return true;
    if (filled == 1 && zones_.find(trim_spaces(first.substr(0, first.find_first_of(",;\t")))))
      throw InputError(place() + " this row is not separated in the same way as the header");
    return filled == 1 ||
           std::none_of(header_.counts.begin(), header_.counts.end(), [&](const MatrixCount& count) {
             return cell(count.position).find_first_of("0123456789") != std::string_view::npos;
           });
  }

  void check_shape() const {
    if (reader_.has_open_quote()) throw InputError(place() + " a double quote is opened and not closed");
    size_t width = reader_.cells().size();
    while (width > header_.width && cell(width - 1).empty()) --width;
    // A cell that is missing from a square's row would move all after it to the wrong zones.
    const bool cut_short = header_.is_square() && width <= header_.counts.back().position;
    if (width <= header_.width && !cut_short) return;
    throw InputError(fmt::format("{} this row has {} cells and the header {}{}", place(), width,
                                 header_.width,
                                 cut_short ? "" : "; put quotes round a value with a comma in it"));
  }

  const MatrixHeader& header_;
  const std::string& file_name_;
  const ZoneIndex& zones_;
  CsvReader reader_;
  uint32_t notes_ = 0;
  uint32_t first_note_line_ = 0;
};

/// All that a row says but for its counts.
MatrixCell read_matrix_row(const MatrixRows& row, const MatrixHeader& header, const ZoneIndex& zones,
                           MatrixCell cell) {
  const auto zone = [&](std::string_view name) { return zones.require(name); };
  cell.from = row.read(kOriginField, zone);
  if (!header.is_square()) cell.to = row.read(kDestinationField, zone);
  if (header.has(kModeField)) std::tie(cell.mode, cell.vehicle) = row.read(kModeField, parse_matrix_mode);
  if (cell.mode == TravelMode::kCar && !row.field(kVehicleField).empty())
    cell.vehicle = row.read(kVehicleField, parse_vehicle);
  Period period = {cell.start_s, cell.end_s};
  if (header.has(kStartField)) {
    period.start_s = row.read(kStartField, parse_hour_or_time_s);
    period.end_s = period.start_s + 3600;
  } else if (header.has(kPeriodField)) {
    period = row.read(kPeriodField, parse_period);
  }
  if (header.has(kEndField)) {
    period = row.read(kEndField, [&](std::string_view end) {
      return period_between(period.start_s, parse_hour_or_time_s(end));
    });
  }
  cell.start_s = period.start_s;
  cell.end_s = period.end_s;
  return cell;
}

/// Gives how many were added to one before them.
size_t sort_and_merge_cells(std::vector<MatrixCell>& cells) {
  std::sort(cells.begin(), cells.end(), [](const MatrixCell& a, const MatrixCell& b) {
    return identity_of(a) == identity_of(b) ? a.trips < b.trips : identity_of(a) < identity_of(b);
  });
  size_t kept = 0;
  for (const MatrixCell& cell : cells) {
    if (kept > 0 && identity_of(cells[kept - 1]) == identity_of(cell)) {
      cells[kept - 1].trips += cell.trips;
    } else {
      cells[kept++] = cell;
    }
  }
  const size_t merged = cells.size() - kept;
  cells.resize(kept);
  return merged;
}

}  // namespace

MatrixTable parse_matrix(std::string_view text, const std::string& file_name, const ZoneIndex& zones,
                         const MatrixCell& usual, const Warn& warn) {
  const MatrixHeader header = find_matrix_header(text, file_name, zones, warn);
  AmountReader amounts;
  for (MatrixRows row(header, file_name, zones); row.next();) {
    for (const MatrixCount& count : header.counts) amounts.observe(row.cell(count.position));
  }

  MatrixTable table = {{},
                       header.has(kModeField) || header.counts[0].mode,
                       header.has(kStartField) || header.has(kPeriodField)};
  MatrixRows row(header, file_name, zones);
  while (row.next()) {
    const MatrixCell of_row = read_matrix_row(row, header, zones, usual);
    for (const MatrixCount& count : header.counts) {
      MatrixCell cell = of_row;
      cell.trips = in_context([&] { return fmt::format("{} {}", row.place(), count.label); },
                              [&] { return amounts.read(row.cell(count.position), kMostAgents); });
      if (count.destination) cell.to = *count.destination;
      if (count.mode) std::tie(cell.mode, cell.vehicle) = *count.mode;
      if (cell.trips > 0) table.cells.push_back(cell);
    }
    if (table.cells.size() > kMostMatrixCells)
      throw InputError(
          fmt::format("{} there are more cells than the limit of {}", row.place(), kMostMatrixCells));
  }
  if (table.cells.empty()) throw InputError(file_name + ": has a header but no trips");
  row.warn_of_notes(warn);
  if (const size_t merged = sort_and_merge_cells(table.cells); merged > 0) {
    warn(
        fmt::format("{}: {} of the counts repeat the zones, mode and period of another, and were added to it",
                    file_name, merged));
  }
  return table;
}

}  // namespace boulevard
