#include "io/files/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.hpp"

namespace boulevard {
namespace {

[[noreturn]] void throw_write_failure(const std::filesystem::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), path.string() + ": cannot be written");
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path) {
  std::error_code ignored;
  const auto status = std::filesystem::status(path, ignored);
  if (is_directory(status)) throw InputError(fmt::format("{}: is a folder; name a file", path.string()));
  if (is_regular_file(status)) path_ = std::filesystem::canonical(path);  // A link keeps pointing at it.
  if (is_regular_file(status) || !exists(status)) {
    draft_ = path_.parent_path() / fmt::format(".{}.{}.part", path_.filename().string(), getpid());
  }
  stream_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  if (stream_ == nullptr) {
    const std::string cause = std::generic_category().message(errno);
    throw InputError(fmt::format("{}: cannot be written: {}", path.string(), cause));
  }
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) std::fclose(stream_);
  if (!draft_.empty() && !committed_) std::remove(draft_.c_str());
}

void OutputFile::reopen() {
  committed_ = false;
  if (!draft_.empty()) copy_file(path_, draft_, std::filesystem::copy_options::overwrite_existing);
  stream_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "ab");
}

void OutputFile::write_text() {
  if (committed_) reopen();
  if (stream_ == nullptr) throw_write_failure(path_);
  if (std::fwrite(text_.data(), 1, text_.size(), stream_) != text_.size()) throw_write_failure(path_);
  text_.clear();
}

void OutputFile::commit() {
  if (committed_ && text_.empty()) return;
  write_text();
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) throw_write_failure(path_);
  if (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0) throw_write_failure(path_);
  committed_ = true;
}

void write_file(const std::filesystem::path& path, std::string text) {
  OutputFile file(path);
  file.text() = std::move(text);
  file.commit();
}

void prepare_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && access(folder.c_str(), W_OK | X_OK) != 0) error.assign(errno, std::generic_category());
  if (error) {
    throw InputError(
        fmt::format("{}: cannot be used as the output folder: {}", folder.string(), error.message()));
  }
}

}  // namespace boulevard
