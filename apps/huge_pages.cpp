// Asks Linux to back large allocations with huge pages. A city's arrays far outgrow what the processor can
// map with small ones. Programs link this; the libraries leave allocation to whoever embeds them.

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(*-no-malloc, *-owning-memory): this is the allocator
namespace {

constexpr size_t kHugePageBytes = size_t{2} << 20U;

void* allocate(size_t bytes, size_t alignment) {
  const bool large = bytes >= kHugePageBytes;
  void* memory = nullptr;
  if (!large && alignment <= alignof(std::max_align_t)) {
    memory = malloc(bytes > 0 ? bytes : 1);
  } else if (posix_memalign(&memory, large ? kHugePageBytes : alignment, bytes) != 0) {
    memory = nullptr;
  }
  if (memory == nullptr) throw std::bad_alloc();
  if (large) madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: a refusal changes nothing.
  return memory;
}

}  // namespace

void* operator new(size_t bytes) { return allocate(bytes, 1); }
void* operator new(size_t bytes, std::align_val_t alignment) {
  return allocate(bytes, static_cast<size_t>(alignment));
}
void operator delete(void* memory) noexcept { free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { free(memory); }
void operator delete(void* memory, size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  free(memory);
}
// NOLINTEND(*-no-malloc, *-owning-memory)

#endif
