#include "base/isa.hpp"

#include <fmt/core.h>

#ifndef __EMSCRIPTEN__
#include <hwy/targets.h>
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cstdlib>

#include "base/error.hpp"

namespace boulevard {
namespace {

constexpr std::array<std::string_view, 6> kIsaNames = {"scalar", "wasm", "neon", "sse4", "avx2", "avx512"};
constexpr int kIsaUndecided = -1;

std::atomic<int>& decided_isa() {
  static std::atomic<int> isa{kIsaUndecided};
  return isa;
}

bool processor_has(Isa isa) {
#if defined(__wasm_simd128__)
  return isa <= Isa::kWasm;
#elif defined(__EMSCRIPTEN__)
  return isa == Isa::kScalar;
#else
  constexpr std::array<int64_t, 6> kTargets = {0, HWY_WASM, HWY_NEON, HWY_SSE4, HWY_AVX2, HWY_AVX3};
  return isa == Isa::kScalar ||
         (hwy::SupportedTargets() & HWY_TARGETS & kTargets[static_cast<size_t>(isa)]) != 0;
#endif
}

Isa isa_named(std::string_view name) {
  if (name.empty()) return Isa::kAvx512;
  std::string lower(name);
  for (char& letter : lower) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  const auto* found = std::find(kIsaNames.begin(), kIsaNames.end(), lower);
  if (found == kIsaNames.end()) {
    throw InputError(fmt::format("BOULEVARD_ISA: \"{}\" is not one of scalar, sse4, avx2, avx512", name));
  }
  return static_cast<Isa>(found - kIsaNames.begin());
}

}  // namespace

void cap_isa(std::string_view name) {
  auto isa = static_cast<int>(isa_named(name));
  while (!processor_has(static_cast<Isa>(isa))) --isa;
  decided_isa() = isa;
}

Isa chosen_isa() {
  if (decided_isa() == kIsaUndecided) {
    const char* name = std::getenv("BOULEVARD_ISA");  // NOLINT(concurrency-mt-unsafe): nothing here sets it
    cap_isa(name == nullptr ? "" : name);
  }
  return static_cast<Isa>(decided_isa().load());
}

std::string active_isa() { return std::string(kIsaNames[static_cast<size_t>(chosen_isa())]); }

}  // namespace boulevard
