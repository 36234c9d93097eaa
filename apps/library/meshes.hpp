#pragma once

#include <vector>

#include "boulevard/state.hpp"
#include "scene/map/drawing.hpp"

namespace boulevard::library {

/// One for each material that the drawing uses, in the order in which they cover each other.
std::vector<v1::Mesh> meshes_of(const map::Drawing& drawing);

}  // namespace boulevard::library
