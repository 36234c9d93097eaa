#pragma once

#include "base/driver.hpp"
#include "network/streets/draft.hpp"
#include "network/streets/segment_graph.hpp"

/// In the order in which `build_streets` runs them.
namespace boulevard::streets {

/// Makes the links and vertices. Returns, for each step of the graph, the link and direction that it lies in.
Table<End> trace_links(const SegmentGraph& graph, Draft& draft);

/// Turns the plan's restrictions into `Draft::bans`.
void find_link_bans(const SegmentGraph& graph, const Table<End>& leg_of_step, Draft& draft);

/// Finds where people cross, and hands each signal and sign to the junction that it stands before.
void find_marks(Draft& draft);

/// Groups vertices into junctions and sets every link's trims, so that each link is inner or leaves a road.
void join_clusters(const Driver& driver, Draft& draft);

/// Leaves out the least important streets of a junction that has more than `kMostArms`.
void drop_surplus_arms(Draft& draft);

/// Gives links that cross with no shared node different levels, and narrows or pushes apart those that
/// overlap.
void make_room(const Driver& driver, Draft& draft);

/// Cuts mid-block crossings, tight bends and narrows out of links, as junctions with two arms. A crossing of
/// tracks side by side has two for each.
void cut_out_junctions(Draft& draft);

/// Numbers the clusters as their junctions will be, and puts their arms in order.
void order_arms(Draft& draft);

/// Streets, roads, lanes, junctions and arms.
void lay_roads(Draft& draft, Network& network);

/// Movements, turns, conflicts and outlines.
void fill_junctions(const Draft& draft, const Driver& driver, Network& network);

/// The bans that reach over more than one junction, as sequences of movements.
void ban_sequences(const Draft& draft, Network& network);

/// Sets `Road::part`.
void find_parts(Network& network);

}  // namespace boulevard::streets
