#pragma once

#include <cstdint>

/// What a feed may hold. Files are read in blocks, so only the counts bound the memory used.
namespace boulevard::gtfs {

inline constexpr uint64_t kLargestFileMb = 8'000;    ///< Unpacked.
inline constexpr uint64_t kLargestWideFileMb = 200;  ///< One in UTF-16, which is read whole.
inline constexpr uint64_t kLongestRowBytes = 1'000'000;
inline constexpr uint32_t kLongestValueBytes = 500;  ///< Of an id or a name.

// In the whole feed.
inline constexpr uint32_t kMostStops = 2'000'000;

// Of the trips that call on the map.
inline constexpr uint32_t kMostTrips = 3'000'000;
inline constexpr uint32_t kMostRules = 20'000'000;  ///< Calendar dates, frequencies or transfers.

// Of those that run on the days asked for.
inline constexpr uint32_t kMostStopTimes = 30'000'000;
inline constexpr uint32_t kMostShapePoints = 20'000'000;
inline constexpr uint32_t kMostRuns = 3'000'000;

/// No time is later, from the midnight of its service day.
inline constexpr int32_t kLatestCallS = 10 * 86'400;

}  // namespace boulevard::gtfs
