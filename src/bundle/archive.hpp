#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.hpp"

/// A writer and a reader with one interface, so that each type's `transfer` lists its fields once.
namespace boulevard::bundle {

template <class T>
concept Plain = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Writer {
 public:
  template <class... Fields>
  void operator()(Fields&... fields) {
    (transfer(*this, fields), ...);
  }
  /// Every target is little-endian.
  void raw(const void* data, size_t size) { bytes.append(static_cast<const char*>(data), size); }
  uint32_t count(size_t size) {
    const auto count = static_cast<uint32_t>(size);
    raw(&count, sizeof count);
    return count;
  }

  std::string bytes;
};

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  template <class... Fields>
  void operator()(Fields&... fields) {
    (transfer(*this, fields), ...);
  }
  void raw(void* data, size_t size) {
    need(size);
    std::memcpy(data, rest_.data(), size);
    rest_.remove_prefix(size);
  }
  /// Each element takes at least a byte, which bounds what a wrong count can allocate.
  uint32_t count(size_t /*size*/) {
    uint32_t count = 0;
    raw(&count, sizeof count);
    need(count);
    return count;
  }

 private:
  void need(size_t size) const {
    if (size > rest_.size()) throw InputError("the scenario's data is cut short; publish it again");
  }

  std::string_view rest_;
};

template <class Archive, Plain T>
void transfer(Archive& archive, T& value) {
  archive.raw(&value, sizeof value);
}

template <class Archive>
void transfer(Archive& archive, std::string& text) {
  text.resize(archive.count(text.size()));
  archive.raw(text.data(), text.size());
}

template <class Archive, class T>
void transfer(Archive& archive, std::vector<T>& items) {
  items.resize(archive.count(items.size()));
  for (T& item : items) archive(item);
}

template <class Archive, class T>
void transfer(Archive& archive, std::optional<T>& value) {
  bool given = value.has_value();
  archive(given);
  if (given && !value) value.emplace();
  if (given) archive(*value);
}

}  // namespace boulevard::bundle
