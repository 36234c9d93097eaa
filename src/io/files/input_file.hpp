#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace boulevard {

/// Reads a file or a pipe to its end. Throws `InputError` if it cannot be read or is over `most_mb`
/// megabytes.
std::string read_file(const std::filesystem::path& path, size_t most_mb);

/// "sha256:" and the digest in hexadecimal.
std::string digest_of_text(std::string_view bytes);
std::string digest_of_file(const std::filesystem::path& path);

}  // namespace boulevard
