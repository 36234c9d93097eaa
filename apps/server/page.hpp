#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

namespace boulevard::server {

struct EmbeddedFile {
  const char* path;
  const char* begin;
  const char* end;
};

/// What embed.cmake found in the build's `page` folder.
std::span<const EmbeddedFile> embedded_files();

/// Contents by path, such as "assets/index.js".
using PageFiles = std::map<std::string, std::string, std::less<>>;

/// The files that were built into the program, or else those in the folder that BOULEVARD_PAGE names. Throws
/// if the page is not among them, and says how to build it.
PageFiles page_files();

/// As for a Content-Type header.
std::string_view media_type_of(std::string_view path);

}  // namespace boulevard::server
