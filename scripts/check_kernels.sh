#!/usr/bin/env bash
# check_kernels.sh OBJECT...: fails if a kernel's PTX has a trap. nvcc writes one, with no warning, where a constexpr
# function takes a reference to a constant of the host's.
set -euo pipefail

trapping=$(grep -aohE '\.entry [[:alnum:]_]+|\btrap;' "$@" | awk '/^\.entry/ { kernel = $2; next } { print kernel }' | uniq) || true
if [[ -n $trapping ]]; then
  echo "These kernels would stop on a GPU. Look for a constant that is bound to a reference, as by ?: or std::min." >&2
  c++filt <<<"$trapping" >&2
  exit 1
fi
