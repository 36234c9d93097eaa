#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "io/osm/files/osm_data.hpp"

/// These throw `InputError` with the place and the cause. The caller adds the file's name.
namespace boulevard::osm {

/// Gives the next bytes of a stream, which last until the next call, and nothing at its end.
using ByteSource = std::function<std::string_view()>;

inline constexpr const char* kWebPageRefusal =
    "this is a web page and not a map, probably a server's error message; download it again";

enum class Packing : uint8_t { kPlain, kGzip, kBzip2 };

ByteSource unpack(ByteSource packed, Packing packing);

void read_xml(const ByteSource& source, OsmData& data);

void read_pbf(const std::filesystem::path& path, uint32_t threads, OsmData& data);
void read_pbf_bytes(std::string_view bytes, uint32_t threads, OsmData& data);

/// These pick the format by the first bytes.
void read_file(const std::filesystem::path& path, uint32_t threads, OsmData& data);
void read_bytes(std::string_view bytes, uint32_t threads, OsmData& data);

}  // namespace boulevard::osm
