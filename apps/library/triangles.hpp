#pragma once

#include <vector>

#include "boulevard/state.hpp"
#include "scene/map/drawing.hpp"

/// Each function adds triangles to a mesh.
namespace boulevard::library {

/// What lies inside an odd number of the rings, facing up. They may touch and need have no one direction.
void add_surface(v1::Mesh& mesh, const std::vector<map::Trace>& rings);

/// The stretch of a stripe between two distances along its line. Beyond an end the line goes straight on.
void add_strip(v1::Mesh& mesh, const map::Trace& line, const map::Stripe& stripe, double from_m, double to_m);

void add_disc(v1::Mesh& mesh, const map::Spot& centre, float radius_m);

/// Walls on a ring, facing its right.
void add_walls(v1::Mesh& mesh, const map::Trace& ring, float height_m);

double length_of(const map::Trace& line);

}  // namespace boulevard::library
