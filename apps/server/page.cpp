#include "server/page.hpp"

#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "base/error.hpp"
#include "io/files/input_file.hpp"

namespace boulevard::server {
namespace {

PageFiles files_in(const std::filesystem::path& folder) {
  constexpr size_t kLargestFileMb = 100;
  if (!is_regular_file(folder / "index.html")) {
    throw InputError("BOULEVARD_PAGE names " + folder.string() + ", which has no index.html");
  }
  PageFiles files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    files[entry.path().lexically_relative(folder).generic_string()] = read_file(entry.path(), kLargestFileMb);
  }
  return files;
}

}  // namespace

PageFiles page_files() {
  const char* folder = std::getenv("BOULEVARD_PAGE");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  if (folder != nullptr && *folder != 0) return files_in(folder);
  PageFiles files;
  for (const EmbeddedFile& file : embedded_files()) files[file.path].assign(file.begin, file.end);
  if (!files.contains("index.html")) {
    throw std::runtime_error(
        "this program was built without its web page, which needs the Debian packages nodejs and npm; "
        "install them and then Boulevard again, or in a clone run ./dev build");
  }
  return files;
}

std::string_view media_type_of(std::string_view path) {
  constexpr std::array<std::array<std::string_view, 2>, 7> kTypes = {
      {{".html", "text/html; charset=utf-8"},
       {".js", "text/javascript; charset=utf-8"},
       {".css", "text/css; charset=utf-8"},
       {".txt", "text/plain; charset=utf-8"},
       {".svg", "image/svg+xml"},
       {".woff2", "font/woff2"},
       {".wasm", "application/wasm"}}};
  for (const auto& [ending, type] : kTypes) {
    if (path.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

}  // namespace boulevard::server
