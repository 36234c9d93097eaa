#include <cstdio>
#include <exception>
#include <new>

#include "base/error.hpp"
#include "cli/commands.hpp"

namespace {

int fail(const char* message, int status) {
  std::fprintf(stderr, "boulevard: %s\n", message);
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  namespace cli = boulevard::cli;
  try {
    const std::vector<cli::Command> commands = {
        cli::view_command(),  cli::run_command(),  cli::compare_command(), cli::inspect_command(),
        cli::route_command(), cli::race_command(), cli::publish_command()};
    const auto arguments = cli::parse_command_line(argc, argv, commands);
    return arguments ? arguments->command->run(*arguments) : 0;
  } catch (const boulevard::InputError& error) {
    return fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail("out of memory; cut the map with --bbox, or ask for fewer agents", 1);
  } catch (const std::exception& error) {
    return fail(error.what(), 1);
  }
}
