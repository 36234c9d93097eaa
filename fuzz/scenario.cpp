#include <unistd.h>

#include <fstream>

#include "fuzz/harness.hpp"
#include "io/scenario/scenario_file.hpp"

/// The bytes are a scenario file.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  const std::string_view text = boulevard::fuzz::as_text(bytes, size);
  // A scenario may name another to extend, which must stay inside the temporary folder.
  if (text.find_first_of("/\\~") != std::string_view::npos) return 0;
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("boulevard-fuzz-{}.toml", getpid());
  std::ofstream(path, std::ios::binary) << text;
  boulevard::fuzz::accept_or_refuse([&] { to_toml(boulevard::read_scenario(path), path.parent_path()); });
  std::filesystem::remove(path);
  return 0;
}
