#pragma once

#include "bundle/archive.hpp"
#include "plan/timetable.hpp"

/// The timetable's part of fields.hpp.
namespace boulevard::bundle {

template <class Archive>
void transfer(Archive& archive, TransitStop& whole) {
  auto& [id, name, at, station] = whole;
  archive(id, name, at, station);
}

template <class Archive>
void transfer(Archive& archive, TransitLine& whole) {
  auto& [id, name, long_name, kind, colour] = whole;
  archive(id, name, long_name, kind, colour);
}

template <class Archive>
void transfer(Archive& archive, Call& whole) {
  auto& [stop, shape_m, boards, alights] = whole;
  archive(stop, shape_m, boards, alights);
}

template <class Archive>
void transfer(Archive& archive, Pattern& whole) {
  auto& [line, destination, calls, shape, drawn, enters, leaves] = whole;
  archive(line, destination, calls, shape, drawn, enters, leaves);
}

template <class Archive>
void transfer(Archive& archive, CallTime& whole) {
  auto& [arrive_s, depart_s] = whole;
  archive(arrive_s, depart_s);
}

template <class Archive>
void transfer(Archive& archive, TransitRun& whole) {
  auto& [name, pattern, start_s, end_s, first_time] = whole;
  archive(name, pattern, start_s, end_s, first_time);
}

template <class Archive>
void transfer(Archive& archive, Transfer& whole) {
  auto& [from, to, least_s, forbidden] = whole;
  archive(from, to, least_s, forbidden);
}

template <class Archive>
void transfer(Archive& archive, Timetable& whole) {
  auto& [stops, lines, patterns, runs, times, transfers, date] = whole;
  archive(stops, lines, patterns, runs, times, transfers, date);
}

}  // namespace boulevard::bundle
