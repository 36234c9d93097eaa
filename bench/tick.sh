#!/usr/bin/env bash
# Runs bench_tick on Paris, beside the bare arithmetic, where those two lie next to the checkout.
set -euo pipefail

map=../shared/data/maps/paris-streets.osm.pbf
floor=../shared/tools/floor.cpp

if [[ ! -f $map ]]; then
  echo "$map is not there, so a generated town stands in for it."
  map=town:13
fi
if [[ ! -f $floor ]]; then
  echo "$floor is not there, so the ratio to the bare arithmetic is left out."
  exec build/bench/bench_tick "$map"
fi

flags=(-std=c++20 -O3 -march=native -fno-math-errno -fno-trapping-math -ffp-contract=off -fopenmp-simd)
[[ $(uname -m) != x86_64 ]] || flags+=(-mprefer-vector-width=512)
"${CXX:-g++}" "${flags[@]}" "$floor" -o build/bench/floor
median_ms=$(for _ in 1 2 3; do build/bench/floor | awk '$1 == "floor" { print $2 }'; done | sort -n | sed -n 2p)
exec build/bench/bench_tick "$map" "$median_ms"
