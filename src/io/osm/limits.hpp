#pragma once

#include <cstddef>
#include <cstdint>

/// Past any of these a file is refused with an `InputError`. docs/maps.md lists them.
namespace boulevard::osm {

/// From west to east and from south to north. Two `Point`s must be less than 524 km apart.
inline constexpr double kMostExtentM = 500'000;
/// Nodes kept in memory, which is those inside the box if there is one.
inline constexpr size_t kMostNodes = 32'000'000;
inline constexpr size_t kMostWays = 8'000'000;
inline constexpr size_t kMostRelations = 1'000'000;
/// A larger PBF file holds more nodes than that, so without a box it is refused unread.
inline constexpr uint64_t kMostWholePbfBytes = 500'000'000;
/// The OSM database allows 2,000 nodes in a way and 32,000 members in a relation.
inline constexpr size_t kMostPartsOfObject = 1'000'000;
inline constexpr size_t kMostTagsOfObject = 5'000;
/// OSM XML is four elements deep.
inline constexpr int kMostXmlDepth = 64;
/// The length of one XML element's markup, or of one comment.
inline constexpr size_t kMostXmlTokenBytes = 4U << 20U;
/// A compressed file may grow to this size, or by this factor, whichever is more. Maps grow by 8 to 20.
inline constexpr uint64_t kAlwaysUnpackedBytes = 32U << 20U;
inline constexpr uint64_t kMostUnpackRatio = 200;

}  // namespace boulevard::osm
