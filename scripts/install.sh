# shellcheck shell=bash
# Installs what a command of ./dev needs and does not find. It is sourced from the repository's root.

# From 22 on, clang-tidy skips system headers, which makes it several times quicker. Only Debian has it, and
# only among its security updates.
tidy_version() {
  if grep -qs '^ID=debian' /etc/os-release && grep -rqs '^[^#]*-security' /etc/apt/sources.list*; then echo 22; else echo 14; fi
}

# Debian's names, which Ubuntu shares.
packages_for() {
  case $1 in
    build)
      echo g++ cmake ninja-build libfmt-dev libhwy-dev libtbb-dev libosmium2-dev libprotozero-dev \
        libexpat1-dev zlib1g-dev libbz2-dev libzip-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev nettle-dev \
        libboost-dev
      ;;
    test) echo libgtest-dev mold ;;
    sanitize) if (($(tidy_version) == 22)); then echo clang-22 libclang-rt-22-dev llvm-22; else echo g++; fi ;;
    package) echo dpkg-dev file ;;
    python) echo python3 python3-venv python3-dev ;;
    lint) echo git clang-format-14 "clang-$(tidy_version)" "clang-tidy-$(tidy_version)" shellcheck ;;
    page) echo nodejs npm ;;
    browser) echo chromium fonts-liberation ;;
    wasm) echo emscripten ;;
  esac
}

say() { echo "dev: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

is_installed() { dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null; }

# one_at_a_time NAME COMMAND...: waits until no other ./dev of this checkout is doing NAME.
one_at_a_time() {
  mkdir -p .cache
  {
    if command -v flock >/dev/null; then flock 9; fi
    "${@:2}"
  } 9>".cache/$1.lock"
}

# has_program NAME: a program that is still being installed is waited for.
has_program() { one_at_a_time apt command -v "$1" >/dev/null; }

# Another ./dev may have installed some of the packages while this one waited.
install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || fail "as root, run: apt-get install --no-install-recommends ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 || say "some package lists could not be updated; trying with the rest"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o Dpkg::Use-Pty=0 --no-install-recommends \
    "${missing[@]}" >&2 || fail "these could not be installed: ${missing[*]}"
}

# need GROUP...: sees to it that the packages of those groups are there.
need() {
  local group package wanted=()
  for group in "$@"; do
    for package in $(packages_for "$group"); do wanted+=("$package"); done
  done
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    [[ $* != build || ! -x build/boulevard ]] || return 0
    say "this system has no apt. If the next step fails, install its equivalents of these Debian packages:"
    say "  ${wanted[*]}"
    return
  fi
  for package in "${wanted[@]}"; do
    is_installed "$package" || one_at_a_time apt install_missing "${wanted[@]}"
  done
}

# need_python NAME: puts an environment with the packages of scripts/requirements-NAME.txt on the PATH.
need_python() {
  local folder=$PWD/.cache/python list=scripts/requirements-$1.txt
  need python
  if ! cmp -s "$list" "$folder/$1.installed"; then
    say "installing the Python packages of $list in .cache/python"
    [[ -x $folder/bin/pip ]] || python3 -m venv "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$list" >&2
    cp "$list" "$folder/$1.installed"
  fi
  PATH=$folder/bin:$PATH
}

# Sets NVCC, unless the caller has.
need_nvcc() {
  [[ -z ${NVCC:-} ]] || return 0
  NVCC=$(command -v nvcc || echo "$PWD/.cache/cuda/bin/nvcc")
  [[ ! -x $NVCC ]] || return 0
  command -v micromamba >/dev/null || fail "this needs nvcc: set NVCC to it, or install micromamba to fetch it"
  say "installing conda-forge's nvcc in .cache/cuda"
  micromamba create --yes --quiet --prefix "$PWD/.cache/cuda" --channel conda-forge 'cuda-nvcc-impl=13.2' >&2
}
