#include <fmt/core.h>

#include <algorithm>

#include "io/text/amounts.hpp"
#include "io/zones/zone_tables.hpp"

namespace boulevard {

std::vector<double> parse_residents(std::string_view text, const std::string& file_name,
                                    const ZoneIndex& zones, const Warn& warn) {
  constexpr size_t kZone = 0;
  constexpr size_t kCount = 1;
  const std::vector<CsvColumn> columns = {
      {{zones.property(), "zone", "zone_id", "zone_no", "taz", "id", "code", "name", "district"}},
      {{"population", "residents", "inhabitants", "people", "persons", "pop", "count"}}};
  AmountReader amounts;
  for (CsvTable table(text, file_name, columns); table.next();) amounts.observe(table.cell(kCount));

  std::vector<double> counts(zones.zones().size());
  std::vector<uint32_t> lines(counts.size());
  CsvTable table(text, file_name, columns);
  while (table.next()) {
    if (names_a_total(table.cell(kZone)) && !zones.find(table.cell(kZone))) continue;
    const uint32_t zone = table.read(kZone, [&](std::string_view name) { return zones.require(name); });
    if (lines[zone] != 0) {
      throw InputError(fmt::format("{} zone {} is also on line {}; give each zone one row", table.place(),
                                   in_quotes(table.cell(kZone)), lines[zone]));
    }
    lines[zone] = table.line();
    if (amounts.presume_whole(table.cell(kCount))) {
      warn(fmt::format("{} the mark in {} is taken to part thousands, here and below", table.place(),
                       in_quotes(table.cell(kCount))));
    }
    counts[zone] =
        table.read(kCount, [&](std::string_view count) { return amounts.read(count, kMostAgents); });
  }
  if (std::all_of(counts.begin(), counts.end(), [](double count) { return count == 0; }))
    throw InputError(file_name + ": has a header but no residents");
  for (const std::string& warning : table.warnings()) warn(warning);
  if (const auto first = std::find(lines.begin(), lines.end(), 0); first != lines.end()) {
    warn(fmt::format("{}: {} of the zones are not listed, and nobody lives there; the first is {}", file_name,
                     std::count(first, lines.end(), 0),
                     in_quotes(zones.zones()[static_cast<size_t>(first - lines.begin())].name)));
  }
  return counts;
}

}  // namespace boulevard
