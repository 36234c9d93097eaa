#include <bzlib.h>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "io/osm/files/formats.hpp"
#include "io/osm/limits.hpp"

namespace boulevard::osm {
namespace {

constexpr size_t kUnpackedChunkBytes = 1U << 18U;

enum class Progress : uint8_t { kMore, kEnd, kDamaged };

struct Gzip {
  using Stream = z_stream;
  static constexpr char kFirstByte = '\x1F';
  static bool open(Stream& stream) { return inflateInit2(&stream, MAX_WBITS + 16) == Z_OK; }
  static void close(Stream& stream) { inflateEnd(&stream); }
  static Progress step(Stream& stream) {
    const int status = inflate(&stream, Z_NO_FLUSH);
    if (status == Z_STREAM_END) return Progress::kEnd;
    return status == Z_OK || status == Z_BUF_ERROR ? Progress::kMore : Progress::kDamaged;
  }
};

struct Bzip2 {
  using Stream = bz_stream;
  static constexpr char kFirstByte = 'B';
  static bool open(Stream& stream) { return BZ2_bzDecompressInit(&stream, 0, 0) == BZ_OK; }
  static void close(Stream& stream) { BZ2_bzDecompressEnd(&stream); }
  static Progress step(Stream& stream) {
    const int status = BZ2_bzDecompress(&stream);
    if (status == BZ_STREAM_END) return Progress::kEnd;
    return status == BZ_OK ? Progress::kMore : Progress::kDamaged;
  }
};

/// Reads streams one after another, as parallel compressors write them.
template <class Codec>
class Unpacker {
 public:
  explicit Unpacker(ByteSource packed) : packed_(std::move(packed)) {}
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;
  ~Unpacker() {
    if (open_) Codec::close(stream_);
  }

  std::string_view next() {
    size_t size = 0;
    while (size == 0) {
      if (input_.empty()) input_ = packed_();
      // Padding may follow the last stream.
      if (!open_ && !input_.starts_with(Codec::kFirstByte)) return {};
      const bool starved = input_.empty();
      size = step();
      if (starved && size == 0 && open_)
        throw InputError("the compressed file is cut short; download it again");
    }
    unpacked_bytes_ += size;
    if (unpacked_bytes_ > std::max(kAlwaysUnpackedBytes, packed_bytes_ * kMostUnpackRatio))
      throw InputError(
          fmt::format("the file unpacks to over {} times its size, which no map does", kMostUnpackRatio));
    return {output_.data(), size};
  }

 private:
  size_t step() {
    if (!open_) {
      stream_ = {};
      if (!Codec::open(stream_)) throw std::bad_alloc();
      open_ = true;
    }
    // Neither library writes to its input, though both ask for a pointer that could.
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast)
    char* const input = const_cast<char*>(input_.data());
    stream_.next_in = reinterpret_cast<decltype(stream_.next_in)>(input);
    stream_.avail_in = static_cast<unsigned>(input_.size());
    stream_.next_out = reinterpret_cast<decltype(stream_.next_out)>(output_.data());
    stream_.avail_out = static_cast<unsigned>(output_.size());
    const Progress progress = Codec::step(stream_);
    if (progress == Progress::kDamaged) throw InputError("the compressed data is damaged; download it again");
    packed_bytes_ += input_.size() - stream_.avail_in;
    input_.remove_prefix(input_.size() - stream_.avail_in);
    const size_t size = output_.size() - stream_.avail_out;
    if (progress == Progress::kEnd) {
      Codec::close(stream_);
      open_ = false;
    }
    return size;
  }

  ByteSource packed_;
  typename Codec::Stream stream_ = {};
  bool open_ = false;
  std::string_view input_;
  std::string output_ = std::string(kUnpackedChunkBytes, '\0');
  uint64_t packed_bytes_ = 0;
  uint64_t unpacked_bytes_ = 0;
};

template <class Codec>
ByteSource unpack_with(ByteSource packed) {
  return [unpacker = std::make_shared<Unpacker<Codec>>(std::move(packed))] { return unpacker->next(); };
}

}  // namespace

ByteSource unpack(ByteSource packed, Packing packing) {
  if (packing == Packing::kGzip) return unpack_with<Gzip>(std::move(packed));
  if (packing == Packing::kBzip2) return unpack_with<Bzip2>(std::move(packed));
  return packed;
}

}  // namespace boulevard::osm
