#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>

namespace boulevard::gtfs {

/// Fills as much of a buffer as it can and says how much, which is 0 only at the end. Throws `InputError` if
/// the file is damaged.
using ReadBytes = std::function<size_t(char* buffer, size_t size)>;

/// A feed's files, wherever they lie. Each may be read any number of times.
struct Source {
  struct File {
    std::string name;  ///< For messages: "city.zip/stops.txt".
    std::function<ReadBytes()> open;
  };

  std::string name;
  std::map<std::string, File> files;  ///< By the specification's name without its ending: "stops".
};

/// Opens a zip or a folder. The files may lie in a folder inside it, and have capitals in their names. Throws
/// `InputError` if it holds no feed, or several.
Source open_source(const std::filesystem::path& path);

/// From texts by their file names.
Source source_of_texts(const std::map<std::string, std::string>& texts);

/// Of a zip's bytes, or of the digests of a folder's files.
std::string digest_of_feed(const std::filesystem::path& path);

}  // namespace boulevard::gtfs
