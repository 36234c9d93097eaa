#include "io/scenario/save_edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "io/files/input_file.hpp"
#include "io/files/output_file.hpp"
#include "io/scenario/scenario_file.hpp"
#include "io/text/words.hpp"

namespace boulevard {
namespace {

constexpr size_t kLongestSavedName = 100;
constexpr size_t kLargestSavedMb = 64;

std::string saved_file_name(std::string_view given) {
  constexpr std::string_view kEnding = ".toml";
  std::string_view name = trim_spaces(given);
  if (ascii_lower(name).ends_with(kEnding)) name.remove_suffix(kEnding.size());
  const auto is_plain = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 || !fold_name({&c, 1}).empty() || c == '-' || c == '_' ||
           c == ' ';
  };
  if (name.empty() || name.size() > kLongestSavedName || name.front() == '-' ||
      !std::all_of(name.begin(), name.end(), is_plain))
    throw InputError("a name can have only letters, digits, spaces, - and _, such as quiet-streets");
  return std::string(name) + std::string(kEnding);
}

/// Makes an empty file in one step, which fails if anything has the name, be it a link to nowhere.
void claim_file_name(const std::filesystem::path& path) {
  std::FILE* const file = std::fopen(path.c_str(), "wx");
  const int cause = errno;
  if (file != nullptr) {
    std::fclose(file);
  } else if (cause == EEXIST) {
    throw InputError(path.filename().string() + " is there already, and would be lost; choose another name");
  } else {
    throw InputError(
        fmt::format("{}: cannot be written: {}", path.string(), std::generic_category().message(cause)));
  }
}

}  // namespace

EditSaver::EditSaver(Scenario scenario)
    : scenario_(std::move(scenario)),
      folder_(scenario_.files.empty() ? std::filesystem::current_path()
                                      : absolute(scenario_.files.front()).parent_path()) {}

/// It does not bear a run's mark, so no run will replace it.
std::string EditSaver::text_with(const std::vector<Edit>& edits, const std::filesystem::path& folder) const {
  Scenario edited = scenario_;
  edited.run.edits = edits;
  const std::string text = to_toml(edited, folder);
  return "# Saved from Boulevard's viewer." + text.substr(text.find('\n'));
}

std::string EditSaver::text_to_publish() const { return text_with({}, {}); }

std::filesystem::path EditSaver::save(const std::string& name, const std::vector<Edit>& edits) {
  std::filesystem::path path = (folder_ / saved_file_name(name)).lexically_normal();
  const std::string text = text_with(edits, folder_);
  const auto before = written_.find(path);
  const bool is_own = before != written_.end() && is_regular_file(symlink_status(path)) &&
                      read_file(path, kLargestSavedMb) == before->second;
  if (!is_own) {
    claim_file_name(path);
    written_[path] = "";
  }
  write_file(path, text);
  written_[path] = text;
  return path;
}

}  // namespace boulevard
