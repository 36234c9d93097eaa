#pragma once

#include "bundle/archive.hpp"
#include "plan/rails.hpp"

namespace boulevard::bundle {

template <class Archive>
void transfer(Archive& archive, RailCourse& whole) {
  auto& [pattern, line, calls_m, unmapped_m] = whole;
  archive(pattern, line, calls_m, unmapped_m);
}

template <class Archive>
void transfer(Archive& archive, Rails& whole) {
  auto& [entrances, courses] = whole;
  archive(entrances, courses);
}

}  // namespace boulevard::bundle
