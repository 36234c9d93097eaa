#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "network/tracks/alignment.hpp"

namespace boulevard::tracks {

/// Lists numbers by place, and can grow.
class PlaceIndex {
 public:
  static constexpr double kReachM = 14;

  void add(Vec2 at, uint32_t number) { cells_[key_of(at)].push_back(number); }

  /// Calls `visit(number)` for all within `kReachM` and some more, in an order fixed by the places.
  template <class Visit>
  void near(Vec2 at, const Visit& visit) const {
    for (const double north_m : {-kReachM, kReachM}) {
      for (const double east_m : {-kReachM, kReachM}) {
        const auto cell = cells_.find(key_of(at + Vec2{east_m, north_m}));
        if (cell == cells_.end()) continue;
        for (const uint32_t number : cell->second) visit(number);
      }
    }
  }

 private:
  static uint64_t key_of(Vec2 at) {
    const auto cell = [](double metres) {
      return static_cast<uint32_t>(static_cast<int32_t>(std::floor(metres / (2 * kReachM))));
    };
    return uint64_t{cell(at.x)} << 32U | cell(at.y);
  }

  std::unordered_map<uint64_t, std::vector<uint32_t>> cells_;
};

struct Joint {
  Vec2 at;
  NodeId node;  ///< None until the plan needs one here.
  std::vector<uint32_t> pieces;
  Vec2 shift;  ///< To the middle between a track and the one that runs the other way beside it.
  bool in_street = false;
  bool map_edge = false;
};

/// A few metres of a street, or of a track that has a way of its own. Arrays are by direction, forward first.
struct Piece {
  std::array<uint32_t, 2> joints = {};
  WayId street;  ///< None for a track. That is used forwards at least.
  TrackTraits traits;
  std::array<bool, 2> used = {};
  std::array<double, 2> left_m = {};  ///< Of the rails, from the street's centre line.
  bool single = false;                ///< Both directions use the same rails.
  double runs = 0;                    ///< In the busiest hour, both ways.
  double busy_s_per_m = 0;            ///< The time that they take.
};

/// A way of the plan, as pieces in a row.
struct StreetPieces {
  WayId way;
  Range pieces;
};

/// Where the vehicles of one mode run. Each alignment in turn joins what is there where it can, and adds
/// track where it cannot. So lines share their tracks, and trams share the streets that their rails lie in.
struct RailGraph {
  bool tram = false;
  std::vector<Joint> joints;
  std::vector<Piece> pieces;
  std::vector<StreetPieces> streets;
  PlaceIndex index;  ///< Of the joints.

  uint32_t add_joint(Vec2 at) {
    index.add(at, static_cast<uint32_t>(joints.size()));
    joints.emplace_back().at = at;
    return static_cast<uint32_t>(joints.size() - 1);
  }
  Piece& add_piece(uint32_t from, uint32_t to) {
    for (const uint32_t joint : {from, to})
      joints[joint].pieces.push_back(static_cast<uint32_t>(pieces.size()));
    pieces.emplace_back().joints = {from, to};
    return pieces.back();
  }
  double length_m(const Piece& piece) const {
    return distance(joints[piece.joints[0]].at, joints[piece.joints[1]].at);
  }
};

/// The stages of `lay_tracks` that work on it, in order.

/// Adds the streets that come near any of the alignments.
void add_streets_near(const StreetPlan& plan, const std::vector<Alignment>& alignments, RailGraph& graph);

void add_alignment(const StreetPlan& plan, const Alignment& alignment, RailGraph& graph);

/// Doubles single track that is too short to matter, or too busy for the timetable to be worked on it.
void settle_single_track(StreetPlan& plan, RailGraph& graph);

/// Gives the streets that trams use a lane for them, splitting ways where that use starts or ends.
void put_rails_in_streets(RailGraph& graph, StreetPlan& plan);

/// Appends the tracks as ways.
void add_track_ways(RailGraph& graph, StreetPlan& plan);

/// Gives the ways from `first_track` on a shared node with what they cross on their level: a tramway always,
/// and a railway where the map has a level crossing.
void join_at_grade(WayId first_track, StreetPlan& plan);

/// Adds a node with a source id that no map uses, so that the streets that start there have keys of their
/// own.
NodeId add_laid_node(StreetPlan& plan, Vec2 at);

}  // namespace boulevard::tracks
