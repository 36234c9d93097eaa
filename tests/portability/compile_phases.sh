#!/usr/bin/env bash
# compile_phases.sh NVCC FOLDER: compiles phases.cu to machine code for an H100. It needs no GPU.
set -euo pipefail
nvcc=$1 folder=$2

# A phase that the CPU runs must not escape the check by being left off the lists.
grep -rhoP '\beach<(\w+::)*\K[a-z_0-9]+' src/motion | while read -r phase; do
  if ! grep -qw "$phase" src/motion/*/phases.hpp; then
    echo "the phase $phase is run, but no src/motion/*/phases.hpp lists it" >&2
    exit 1
  fi
done

mkdir -p "$folder"
# The diagnostics made errors are calls from device code to host code. The one suppressed is about the
# conversion of a Span of const to itself.
"$nvcc" -std=c++20 -arch=sm_90 -cubin -fmad=false --expt-relaxed-constexpr -ccbin g++ \
  --Werror cross-execution-space-call --diag-error 20011,20013,20014,20015 --diag-suppress 554 \
  --ptxas-options=--verbose \
  -I src tests/portability/phases.cu -o "$folder/phases.cubin" 2>"$folder/nvcc.log" || {
  grep -v '^ptxas info' "$folder/nvcc.log" >&2
  exit 1
}
kernels=$(grep -c 'Compiling entry function' "$folder/nvcc.log")
echo "nvcc compiled $kernels phases as kernels"
