#pragma once

#include <optional>

#include "network/places/parking.hpp"
#include "network/places/spots.hpp"

namespace boulevard::siting {

/// The depth of a bay beside a street that has no parking lane of its own.
inline constexpr float kBayDepthM = 2.2F;
/// Parked cars keep this far from other streets, which leaves room for those streets' bays.
inline constexpr float kOtherStreetM = 2.6F;

inline constexpr Surfaces kEverySurface = kWall | kCarriageway | kShore | kTramTrack | kFootpath | kHalt;

/// The band along one side of a street in which cars may stand. Distances are from the centre line.
struct Kerb {
  KerbSide side;
  float inner_m = 0;
  float depth_m = 0;
  float beyond_m = 0;  ///< How far it reaches past the carriageway.
};

/// None where parking is banned, or is neither mapped nor usual.
std::optional<Kerb> kerb_of(const StreetPlan& plan, const Network& network, const Street& street, Side side);

/// How far something at `along_m` in a street's band keeps from a piece of a carriageway.
inline double room_from_carriageway(const Strand& strand, uint32_t piece, StreetId street, const Kerb& kerb,
                                    float along_m) {
  constexpr float kSameStretchM = 14;  // Farther along, the street has come round a hairpin.
  if (strand.owner == kNoIndex) return strand.radius_m + 1;
  const bool own = strand.owner == street.index && strand.points[piece].along_m < along_m + kSameStretchM &&
                   strand.points[piece + 1].along_m > along_m - kSameStretchM;
  return own ? kerb.inner_m - 0.05 : strand.radius_m + kOtherStreetM;
}

/// Moves sidewalks and verges back by the depth of a bay, wherever cars may park and there is room. Vehicles'
/// paths and the walkways' nodes stay as they are.
void open_kerb_bays(const StreetPlan& plan, const Driver& driver, Network& network);

/// Rows of spaces, with only the count of their `spaces` set.
Table<Lot> find_kerb_rows(const StreetPlan& plan, const Network& network, const Ground& ground,
                          const WalkFinder& walkways, const Driver& driver);

/// The `k`th space of a row.
Stall kerb_stall(const Network& network, const Lot& row, uint32_t k);

/// Some of a row's spaces, as a row.
Lot part_of_row(const Network& network, Lot row, uint32_t first, uint32_t count);

}  // namespace boulevard::siting
