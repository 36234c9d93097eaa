#include "cli/viewing.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <stdexcept>

#include "base/error.hpp"
#include "cli/commands.hpp"
#include "io/files/input_file.hpp"
#include "io/files/output_file.hpp"
#include "io/text/values.hpp"
#include "server/browser.hpp"
#include "server/server.hpp"

namespace boulevard::cli {
namespace {

constexpr const char* kIndexFile = "index.html";
constexpr const char* kBundleFile = "scenario.bin";
/// How index.html tells the page where its engine is.
constexpr std::string_view kEngineOnServer = R"(data-engine="server")";
constexpr std::string_view kEngineInWorker = R"(data-engine="worker")";

/// The page inflates it, since a plain host may compress nothing.
std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, 0);
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size()) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

/// A site that Boulevard wrote may be replaced. Nobody else's file may.
void refuse_foreign_files(const std::filesystem::path& folder, const server::PageFiles& files) {
  constexpr size_t kLargestPageMb = 100;
  const std::filesystem::path index = folder / kIndexFile;
  if (is_regular_file(index) && read_file(index, kLargestPageMb).find(kEngineInWorker) != std::string::npos)
    return;
  for (const auto& [path, bytes] : files) {
    if (!is_regular_file(folder / path)) continue;
    throw InputError((folder / path).string() +
                     " was not published by Boulevard, and would be lost; choose another folder");
  }
}

}  // namespace

std::vector<Flag> server_flags() {
  return {{"--port", "N",
           fmt::format("Default: {}, or the next that is free. 0 takes any", server::kUsualPort), ""},
          {"--no-open", "", "Print the address, and start no browser", ""}};
}

int serve(const Arguments& arguments,
          const std::function<std::unique_ptr<Session>(SessionHost)>& make_session) {
  std::optional<uint16_t> port;
  if (arguments.has("--port")) {
    port = in_context([] { return "--port"; },
                      [&] { return parse_count(arguments.values.at("--port"), 0, 65535); });
  }
  server::Server server(port, server::page_files());
  const std::unique_ptr<Session> session = make_session(server.host());
  // Until here, Ctrl-C ends a long load at once.
  server.stop_on_signal();
  print_result(fmt::format("Watch it at {} and stop it with Ctrl-C\n", server.address()));
  if (!arguments.has("--no-open")) server::open_in_browser(server.address());
  server.run(*session);
  return 0;
}

server::PageFiles site_files_for(const std::filesystem::path& folder) {
  if (folder.empty()) throw InputError("the folder to publish in needs a name");
  server::PageFiles files = server::page_files();
  if (!files.contains("engine.wasm")) {
    throw std::runtime_error(
        "this program was built without its WebAssembly, which needs the Debian package emscripten; install "
        "it and then Boulevard again, or in a clone run ./dev build");
  }
  std::string& index = files.at(kIndexFile);
  const size_t mark = index.find(kEngineOnServer);
  if (mark != std::string::npos) index.replace(mark, kEngineOnServer.size(), kEngineInWorker);
  files[kBundleFile] = "";
  refuse_foreign_files(folder, files);
  return files;
}

void write_site(const std::filesystem::path& folder, server::PageFiles files, const Bundle& bundle) {
  files[kBundleFile] = deflated(to_bytes(bundle));
  // It marks the folder as ours, so that a site which was left half written can be replaced.
  prepare_folder(folder);
  write_file(folder / kIndexFile, files.at(kIndexFile));
  size_t total = 0;
  for (auto& [path, bytes] : files) {
    total += bytes.size();
    prepare_folder((folder / path).parent_path());
    write_file(folder / path, std::move(bytes));
  }
  print_result(
      fmt::format("Published {:.1f} MB in {}\nCopy it to any file host. To try it first, run python3 -m "
                  "http.server in it\n",
                  static_cast<double>(total) / 1e6, folder.string()));
}

}  // namespace boulevard::cli
