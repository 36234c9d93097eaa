#pragma once

#include "base/driver.hpp"
#include "network/streets/draft.hpp"

namespace boulevard::streets {

/// A stretch of a link, as distances along its line.
struct Extent {
  LinkId link;
  double from_m = 0;
  double to_m = 0;
};

/// Two links that come close other than within one junction, and the stretches over which they do.
struct Contact {
  std::array<Extent, 2> sides;
  double gap_m = 0;  ///< The least distance between their kerbs; below zero where they overlap.
};

/// A place where two such links cross.
struct Crossover {
  std::array<LinkId, 2> links;
  std::array<double, 2> along_m = {};
  double sine = 0;  ///< Of the angle between them.
};

struct Neighbours {
  std::vector<Contact> contacts;      ///< One for each pair of links, whatever their levels.
  std::vector<Crossover> crossovers;  ///< Likewise on any levels.
};

/// The junction that a place on a link lies in, if any.
ClusterId cluster_at(const Draft& draft, const Link& link, double along_m);

/// Half the width of the ground that a link takes at a place, a turning loop included.
double reach_at(const Draft& draft, LinkId id, double along_m);

Neighbours find_neighbours(const Driver& driver, const Draft& draft, double within_m);

/// Lifts the lesser of two links that cross on one level, and lengthens bridges and tunnels that stop short
/// of the far kerb of what they cross.
void separate_levels(const std::vector<Crossover>& crossovers, Draft& draft);

/// Whether a link ends in a dead end, with a loop for turning back.
bool is_turning_place(const Draft& draft, End end);

/// Shortens dead ends whose loops would touch another street, and parts loops that would touch each other,
/// those before barriers too.
void clear_dead_ends(const std::vector<Contact>& contacts, Draft& draft);

/// Narrows links that overlap for much of their length, and moves them sideways until they do not.
void push_apart(const std::vector<Contact>& contacts, Draft& draft);

}  // namespace boulevard::streets
