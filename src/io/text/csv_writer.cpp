#include "io/text/csv_writer.hpp"

namespace boulevard {
namespace {

/// Apostrophes are passed over too, so that a reader can tell the one that was added and take it off.
bool starts_like_formula(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n\"'");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos;
}

bool is_negative_integer(std::string_view text) {
  return text.size() > 1 && text[0] == '-' &&
         text.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

}  // namespace

std::string csv_cell(std::string_view text) {
  if (is_negative_integer(text)) return std::string(text);
  std::string cell = starts_like_formula(text) ? "'" : "";
  // A spreadsheet set to split at semicolons or tabs takes what follows one for a cell of its own.
  for (size_t k = 0; k < text.size(); ++k) {
    cell += text[k];
    if (text[k] == '"') cell += '"';
    const bool splits = text[k] == ';' || text[k] == '\t' || text[k] == '\n' || text[k] == '\r';
    if (splits && starts_like_formula(text.substr(k + 1))) cell += '\'';
  }
  return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

}  // namespace boulevard
