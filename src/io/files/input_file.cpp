#include "io/files/input_file.hpp"

#include <fmt/core.h>
#include <nettle/sha2.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include "base/error.hpp"

namespace boulevard {
namespace {

template <class Visit>
void for_each_block(const std::filesystem::path& path, Visit visit) {
  const auto refuse = [&] {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot be read: {}", path.string(), cause));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!stream) refuse();
  std::vector<char> block(size_t{1} << 16U);
  while (const size_t size = std::fread(block.data(), 1, block.size(), stream.get())) {
    visit(std::string_view(block.data(), size));
  }
  if (std::ferror(stream.get()) != 0) refuse();
}

class Sha256 {
 public:
  Sha256() { sha256_init(&state_); }

  void add(std::string_view bytes) {
    sha256_update(&state_, bytes.size(), reinterpret_cast<const uint8_t*>(bytes.data()));
  }

  std::string finish() {
    std::array<uint8_t, SHA256_DIGEST_SIZE> digest{};
    sha256_digest(&state_, digest.size(), digest.data());
    std::string text = "sha256:";
    for (const uint8_t byte : digest) text += fmt::format("{:02x}", byte);
    return text;
  }

 private:
  sha256_ctx state_{};
};

}  // namespace

std::string read_file(const std::filesystem::path& path, size_t most_mb) {
  const auto check_size = [&](uintmax_t size) {
    if (size <= most_mb * 1'000'000) return;
    throw InputError(
        fmt::format("{}: is larger than the limit of {} MB for such a file", path.string(), most_mb));
  };
  std::string bytes;
  std::error_code size_unknown;
  if (const uintmax_t size = std::filesystem::file_size(path, size_unknown); !size_unknown) {
    check_size(size);
    bytes.reserve(size);
  }
  for_each_block(path, [&](std::string_view block) {
    check_size(bytes.size() + block.size());
    bytes += block;
  });
  return bytes;
}

std::string digest_of_text(std::string_view bytes) {
  Sha256 digest;
  digest.add(bytes);
  return digest.finish();
}

std::string digest_of_file(const std::filesystem::path& path) {
  Sha256 digest;
  for_each_block(path, [&](std::string_view block) { digest.add(block); });
  return digest.finish();
}

}  // namespace boulevard
