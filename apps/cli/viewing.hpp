#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "bundle/bundle.hpp"
#include "cli/command_line.hpp"
#include "scene/session.hpp"
#include "server/page.hpp"

/// What the commands that show something in a browser share.
namespace boulevard::cli {

/// --port and --no-open.
std::vector<Flag> server_flags();

/// Takes the port, makes the session, opens the page and serves it until Ctrl-C.
int serve(const Arguments& arguments,
          const std::function<std::unique_ptr<Session>(SessionHost)>& make_session);

/// The page with its WebAssembly. Throws if the program was built without either, or if `folder` holds
/// files of those names that Boulevard did not publish.
server::PageFiles site_files_for(const std::filesystem::path& folder);

/// Writes the files and the bundle, and says where.
void write_site(const std::filesystem::path& folder, server::PageFiles files, const Bundle& bundle);

}  // namespace boulevard::cli
