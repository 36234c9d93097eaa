#include "io/osm/files/formats.hpp"

#include <fstream>
#include <string>

#include "base/error.hpp"
#include "io/text/words.hpp"

namespace boulevard::osm {
namespace {

constexpr size_t kFileChunkBytes = 1U << 16U;

std::ifstream open_map(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  if (!std::filesystem::exists(status)) throw InputError("there is no such file");
  if (std::filesystem::is_directory(status)) throw InputError("this is a folder; name a map file in it");
  if (!std::filesystem::is_regular_file(status))
    throw InputError("this is not a file; save the map to one first");
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("the file cannot be opened; check its permissions");
  return file;
}

bool is_pbf(std::string_view start) {
  return start.substr(0, 16).find("OSMHeader") != std::string_view::npos;
}

/// Says what a file is instead, for the formats that people mistake for a map that can be read.
void refuse_other_formats(std::string_view start) {
  if (start.empty()) throw InputError("the file is empty; download it again");
  if (start.starts_with("PK\x03\x04"))
    throw InputError("this is a zip archive; unpack the map from it first");
  if (start.starts_with("\xFD\x37zXZ") || start.starts_with("\x28\xB5\x2F\xFD"))
    throw InputError("this is compressed with xz or zstd; unpack it first");
  if (is_pbf(start) || start.starts_with("\x1F\x8B"))
    throw InputError("this is a compressed file that was compressed again; unpack it first");
  if (start.starts_with("\xFF\xE0\x04o5"))
    throw InputError("this is in the o5m format; convert it with `osmium cat FILE -o map.osm.pbf`");
  const std::string opening = ascii_lower(trimmed(start).substr(0, 20));
  if (opening.starts_with("<!doctype html")) throw InputError(kWebPageRefusal);
  if (start.starts_with("version https://git-lfs"))
    throw InputError("this is a Git LFS pointer and not the map itself; run `git lfs pull`");
  if (trimmed(start).starts_with('{') || trimmed(start).starts_with('['))
    throw InputError("this is JSON; export the map as OSM XML or PBF (in Overpass, with [out:xml])");
}

Packing packing_of(std::string_view start) {
  if (start.starts_with("\x1F\x8B")) return Packing::kGzip;
  return start.starts_with("BZh") ? Packing::kBzip2 : Packing::kPlain;
}

void read_packed_xml(const ByteSource& packed, Packing packing, OsmData& data) {
  const ByteSource unpacked = unpack(packed, packing);
  bool checked = false;
  read_xml(
      [&] {
        const std::string_view bytes = unpacked();
        if (!checked) refuse_other_formats(bytes);
        checked = true;
        return bytes;
      },
      data);
}

}  // namespace

void read_file(const std::filesystem::path& path, uint32_t threads, OsmData& data) {
  std::ifstream file = open_map(path);
  std::string chunk(kFileChunkBytes, '\0');
  const ByteSource from_file = [&] {
    file.read(chunk.data(), static_cast<std::streamsize>(chunk.size()));
    if (file.bad()) throw InputError("the file cannot be read");
    return std::string_view(chunk.data(), static_cast<size_t>(file.gcount()));
  };
  const std::string_view start = from_file();
  const Packing packing = packing_of(start);
  if (packing == Packing::kPlain && is_pbf(start)) return read_pbf(path, threads, data);
  file.clear();
  file.seekg(0);
  read_packed_xml(from_file, packing, data);
}

void read_bytes(std::string_view bytes, uint32_t threads, OsmData& data) {
  const Packing packing = packing_of(bytes);
  if (packing == Packing::kPlain && is_pbf(bytes)) return read_pbf_bytes(bytes, threads, data);
  const ByteSource slices = [&] {
    const std::string_view slice = bytes.substr(0, kFileChunkBytes);
    bytes.remove_prefix(slice.size());
    return slice;
  };
  read_packed_xml(slices, packing, data);
}

}  // namespace boulevard::osm
