#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace boulevard {

/// The instruction sets that vector kernels are compiled for, narrowest first. All give the same bits.
enum class Isa : uint8_t { kScalar, kWasm, kNeon, kSse4, kAvx2, kAvx512 };

/// The widest that this processor has, within the cap. The cap starts as the environment's `BOULEVARD_ISA`;
/// a value that names no instruction set throws `InputError`.
Isa chosen_isa();

/// The name of `chosen_isa()`: "scalar", "wasm", "neon", "sse4", "avx2" or "avx512".
std::string active_isa();

/// Replaces the cap, for the whole process. An empty name lifts it.
void cap_isa(std::string_view name);

}  // namespace boulevard
