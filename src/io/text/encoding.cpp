#include "io/text/encoding.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "base/error.hpp"

namespace boulevard {
namespace {

/// Gives nothing if the bytes are not in that encoding.
std::optional<std::string> convert_to_utf8(std::string& bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t from_left = bytes.size();
  size_t to_left = text.size();
  iconv(converter, &from, &from_left, &to, &to_left);
  iconv_close(converter);
  if (from_left != 0) return std::nullopt;
  text.resize(text.size() - to_left);
  return text;
}

/// Told by the byte-order mark, or else by where the zero bytes of the first character stand.
const char* wide_encoding_of(std::string_view bytes) {
  if (bytes.size() < 4) return nullptr;
  if (bytes[2] == 0 && bytes[3] == 0) return "UTF-32LE";
  if (bytes[0] == 0 && bytes[1] == 0) return "UTF-32BE";
  if (bytes.starts_with("\xFF\xFE") || bytes[1] == 0) return "UTF-16LE";
  if (bytes.starts_with("\xFE\xFF") || bytes[0] == 0) return "UTF-16BE";
  return nullptr;
}

void refuse_known_binaries(std::string_view bytes, std::string_view file_name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kKinds = {{
      {"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook; save the sheet as CSV"},
      {"\x1F\x8B", "compressed; unpack it first"},
  }};
  for (const auto& [signature, kind] : kKinds) {
    if (bytes.starts_with(signature)) throw InputError(fmt::format("{}: is {}", file_name, kind));
  }
}

std::optional<std::string> any_text_to_utf8(std::string bytes) {
  if (const char* encoding = wide_encoding_of(bytes)) return convert_to_utf8(bytes, encoding);
  if (std::all_of(bytes.begin(), bytes.end(), [](char c) { return static_cast<uint8_t>(c) < 0x80; }))
    return bytes;
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  for (const char* encoding : {"UTF-8", "CP1252", "ISO-8859-1"}) {
    if (auto text = convert_to_utf8(bytes, encoding)) return text;
  }
  return std::nullopt;
}

/// Files that were joined end to end hold byte-order marks in the middle too.
void unify_line_ends_and_drop_marks(std::string& text) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  size_t kept = 0;
  for (size_t k = 0; k < text.size(); ++k) {
    if (text[k] == kByteOrderMark[0] && text.compare(k, kByteOrderMark.size(), kByteOrderMark) == 0) {
      k += kByteOrderMark.size() - 1;
    } else if (text[k] != '\r') {
      text[kept++] = text[k];
    } else if (text.compare(k + 1, 1, "\n") != 0 && text.compare(k + 1, 2, "\r\n") != 0) {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

}  // namespace

std::string decode_text(std::string bytes, std::string_view file_name) {
  refuse_known_binaries(bytes, file_name);
  std::optional<std::string> text = any_text_to_utf8(std::move(bytes));
  constexpr char kDosEndOfFile = 0x1A;
  while (text && !text->empty() && (text->back() == kDosEndOfFile || text->back() == 0)) text->pop_back();
  if (!text || text->find('\0') != std::string::npos) {
    throw InputError(fmt::format("{}: is not a text file; save it as UTF-8", file_name));
  }
  unify_line_ends_and_drop_marks(*text);
  return std::move(*text);
}

}  // namespace boulevard
