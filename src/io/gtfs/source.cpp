#include "io/gtfs/source.hpp"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "io/files/input_file.hpp"
#include "io/text/words.hpp"

namespace boulevard::gtfs {
namespace {

constexpr std::array<std::string_view, 9> kTablesRead = {"stops",       "routes",   "trips",
                                                         "stop_times",  "calendar", "calendar_dates",
                                                         "frequencies", "shapes",   "transfers"};
constexpr int kDeepestFolder = 2;  ///< Below the one that is given.

/// Any file in a zip or a folder.
struct Member {
  std::string path;  ///< Inside it.
  std::function<ReadBytes()> open;
};

std::string folder_of(const std::string& path) { return path.substr(0, path.find_last_of("/\\") + 1); }

/// Empty for a file that is not read. A spreadsheet saves "stops.csv", and Notepad "stops.txt.txt".
std::string table_of(const std::string& path) {
  const std::string name = ascii_lower(trim_spaces(path.substr(folder_of(path).size())));
  for (const std::string_view table : kTablesRead) {
    for (const char* ending : {".txt", ".csv", ".txt.txt"}) {
      if (name == std::string(table) + ending) return std::string(table);
    }
  }
  return "";
}

/// The outermost folder that has stop times.
std::string feed_folder(const std::string& name, const std::vector<Member>& members) {
  std::map<ptrdiff_t, std::set<std::string>> by_depth;
  for (const Member& member : members) {
    if (table_of(member.path) != "stop_times") continue;
    const std::string folder = folder_of(member.path);
    by_depth[std::count_if(folder.begin(), folder.end(), [](char c) { return c == '/' || c == '\\'; })]
        .insert(folder);
  }
  if (by_depth.empty()) {
    const auto inner = std::find_if(members.begin(), members.end(), [](const Member& member) {
      return ascii_lower(member.path).ends_with(".zip");
    });
    throw InputError(fmt::format(
        "{}: has no stop_times.txt, so it is not a GTFS feed{}", name,
        inner == members.end() ? "" : "; the feed may be " + in_quotes(inner->path) + " inside it"));
  }
  const std::set<std::string>& folders = by_depth.begin()->second;
  if (folders.size() == 1) return *folders.begin();
  throw InputError(fmt::format("{}: holds {} feeds, such as {} and {}; give the folder of one", name,
                               folders.size(), in_quotes(*folders.begin()), in_quotes(*folders.rbegin())));
}

Source choose_files(const std::string& name, std::vector<Member> members) {
  // "stops.txt" comes before "stops.csv", whatever order the folder lists them in.
  std::sort(members.begin(), members.end(), [](const Member& a, const Member& b) {
    return std::pair(a.path.size(), b.path) < std::pair(b.path.size(), a.path);
  });
  const std::string folder = feed_folder(name, members);
  Source source = {name, {}};
  for (Member& member : members) {
    const std::string table = table_of(member.path);
    if (table.empty() || folder_of(member.path) != folder) continue;
    const std::string shown = (std::filesystem::path(name) / printable(member.path)).string();
    source.files.try_emplace(table, Source::File{shown, std::move(member.open)});
  }
  return source;
}

[[noreturn]] void refuse_unreadable(const std::string& name, const std::string& cause) {
  throw InputError(fmt::format("{}: cannot be read: {}", name, cause));
}

ReadBytes open_plain_file(const std::string& path) {
  std::FILE* opened = std::fopen(path.c_str(), "rb");
  if (opened == nullptr) refuse_unreadable(path, std::generic_category().message(errno));
  return [path, stream = std::shared_ptr<std::FILE>(opened, [](std::FILE* file) { std::fclose(file); })](
             char* buffer, size_t size) {
    const size_t count = std::fread(buffer, 1, size, stream.get());
    if (std::ferror(stream.get()) != 0) refuse_unreadable(path, std::generic_category().message(errno));
    return count;
  };
}

std::vector<Member> members_of_folder(const std::filesystem::path& folder) {
  std::vector<Member> members;
  std::error_code error;
  std::filesystem::recursive_directory_iterator entry(
      folder, std::filesystem::directory_options::skip_permission_denied, error);
  for (; !error && entry != end(entry); entry.increment(error)) {
    if (entry.depth() >= kDeepestFolder) entry.disable_recursion_pending();
    if (std::error_code broken_link; !entry->is_regular_file(broken_link)) continue;
    members.push_back({entry->path().lexically_relative(folder).string(),
                       [path = entry->path().string()] { return open_plain_file(path); }});
  }
  if (error) refuse_unreadable(folder.string(), error.message());
  return members;
}

ReadBytes open_zip_member(const std::shared_ptr<zip_t>& archive, zip_uint64_t index,
                          const std::string& name) {
  zip_file_t* opened = zip_fopen_index(archive.get(), index, 0);
  if (opened == nullptr) refuse_unreadable(name, zip_strerror(archive.get()));
  // The archive outlives its open file.
  const std::shared_ptr<zip_file_t> file(opened, [archive](zip_file_t* done) { zip_fclose(done); });
  return [file, name](char* buffer, size_t size) {
    const zip_int64_t count = zip_fread(file.get(), buffer, size);
    if (count < 0)
      refuse_unreadable(name, fmt::format("the zip is damaged ({})", zip_file_strerror(file.get())));
    return static_cast<size_t>(count);
  };
}

std::vector<Member> members_of_zip(const std::string& path) {
  open_plain_file(path);  // For the system's own word on a file that is missing or forbidden.
  zip_t* opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) {
    throw InputError(path +
                     ": is not a zip, or is damaged or cut short; give a GTFS feed's zip or its folder");
  }
  const std::shared_ptr<zip_t> archive(opened, zip_discard);
  std::vector<Member> members;
  for (zip_uint64_t index = 0; std::cmp_less(index, zip_get_num_entries(opened, 0)); ++index) {
    const char* inner = zip_get_name(opened, index, 0);
    if (inner == nullptr) continue;
    members.push_back({inner, [archive, index, name = path + "/" + printable(inner)] {
                         return open_zip_member(archive, index, name);
                       }});
  }
  return members;
}

}  // namespace

Source open_source(const std::filesystem::path& path) {
  std::error_code unknown;
  return choose_files(path.string(),
                      is_directory(path, unknown) ? members_of_folder(path) : members_of_zip(path.string()));
}

Source source_of_texts(const std::map<std::string, std::string>& texts) {
  std::vector<Member> members;
  members.reserve(texts.size());
  for (const auto& [path, content] : texts) {
    members.push_back({path, [text = std::make_shared<const std::string>(content)]() -> ReadBytes {
                         return [text, at = size_t{0}](char* buffer, size_t size) mutable {
                           const size_t count = text->copy(buffer, size, at);
                           at += count;
                           return count;
                         };
                       }});
  }
  return choose_files("feed", std::move(members));
}

std::string digest_of_feed(const std::filesystem::path& path) {
  if (!is_directory(path)) return digest_of_file(path);
  std::string list;
  for (const auto& [table, file] : open_source(path).files)
    list += table + " " + digest_of_file(file.name) + "\n";
  return digest_of_text(list);
}

}  // namespace boulevard::gtfs
