#pragma once

#include <cstdio>
#include <filesystem>
#include <string>

namespace boulevard {

/// A file that is written whole or not at all. The text streams to a hidden neighbour, which takes the file's
/// place on `commit` and is removed otherwise. A pipe or a device is written directly.
class OutputFile {
 public:
  /// Throws `InputError` if nothing can be written there.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// What is still to be written. Append to it, and call `spill` now and then to bound its size.
  std::string& text() { return text_; }
  void spill() {
    if (text_.size() >= kSpillBytes) write_text();
  }
  /// More text may follow, and another commit.
  void commit();

 private:
  static constexpr size_t kSpillBytes = size_t{1} << 18U;

  void write_text();
  void reopen();

  std::filesystem::path path_;
  std::filesystem::path draft_;  ///< Empty when writing directly.
  std::FILE* stream_ = nullptr;
  bool committed_ = false;
  std::string text_;
};

void write_file(const std::filesystem::path& path, std::string text);

/// Makes the folder if need be and proves that files can be written in it, or throws `InputError`.
void prepare_folder(const std::filesystem::path& folder);

}  // namespace boulevard
