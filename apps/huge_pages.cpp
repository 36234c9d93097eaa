// Asks Linux to back large allocations with huge pages. A city's arrays far outgrow what the processor can
// map with small ones. Programs link this; the libraries leave allocation to whoever embeds them.

#include "huge_pages.hpp"

#if defined(__linux__) && !defined(__SANITIZE_ADDRESS__)

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <new>

// NOLINTBEGIN(*-no-malloc, *-owning-memory): this is the allocator
namespace {

constexpr size_t kHugePageBytes = size_t{2} << 20U;
constexpr size_t kAlignedFromBytes = 4 * kHugePageBytes;
constexpr size_t kStaggeredFromBytes = size_t{32} << 10U;
constexpr size_t kStaggerBytes = 4096 + 320;

/// Small allocations come from the heap below the program's break. It is made to grow by several huge pages
/// at a time, and each new part is advised before it is used.
void advise_heap() {
#ifdef __GLIBC__
  constexpr int kStepBytes = 4 << 20;
  constexpr uintptr_t kPageBytes = 4096;
  static char* const kStart = [] {
    // Setting the step stops glibc from raising these two by itself, so they are set to where it would end.
    mallopt(M_MMAP_THRESHOLD, 4 * kStepBytes);  // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TRIM_THRESHOLD, 2 * kStepBytes);  // NOLINT(concurrency-mt-unsafe)
    mallopt(M_TOP_PAD, kStepBytes);             // NOLINT(concurrency-mt-unsafe)
    char* const now = static_cast<char*>(sbrk(0));
    return now - reinterpret_cast<uintptr_t>(now) % kPageBytes;  // NOLINT(*-reinterpret-cast)
  }();
  static std::atomic<char*> advised_end = kStart;
  char* const end = static_cast<char*>(sbrk(0));
  if (end == advised_end.load(std::memory_order_relaxed)) return;
  advised_end.store(end, std::memory_order_relaxed);
  if (end > kStart) madvise(kStart, static_cast<size_t>(end - kStart), MADV_HUGEPAGE);
#endif
}

void* allocate(size_t bytes, size_t alignment) {
  // Arrays whose sizes are powers of two would all start in one set of the cache, and evict each other.
  if (bytes >= kStaggeredFromBytes) bytes += kStaggerBytes;
  const bool large = bytes >= kAlignedFromBytes;
  void* memory = nullptr;
  if (!large && alignment <= alignof(std::max_align_t)) {
    memory = malloc(bytes > 0 ? bytes : 1);
  } else if (posix_memalign(&memory, large ? kHugePageBytes : alignment, bytes) != 0) {
    memory = nullptr;
  }
  if (memory == nullptr) throw std::bad_alloc();
  if (large) madvise(memory, bytes, MADV_HUGEPAGE);  // Only advice: a refusal changes nothing.
  advise_heap();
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

void boulevard::forgo_huge_pages() {
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // NOLINT(concurrency-mt-unsafe): no other thread has started
  mallopt(M_TRIM_THRESHOLD, 1 << 30);   // NOLINT(concurrency-mt-unsafe)
#endif
}

#else

void boulevard::forgo_huge_pages() {}

#endif
