#pragma once

#include <string>
#include <string_view>

namespace boulevard {

/// Turns a text file's bytes into UTF-8 with plain line feeds. It reads UTF-8, UTF-16 and UTF-32, with or
/// without a byte-order mark, and takes anything else for Windows-1252. Throws `InputError`, naming
/// `file_name`, if the bytes are not text.
std::string decode_text(std::string bytes, std::string_view file_name);

}  // namespace boulevard
