#include "cli/progress_bar.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>

#include "io/text/times.hpp"

namespace boulevard::cli {
namespace {

constexpr double kRedrawS = 0.2;
constexpr size_t kBarCells = 24;

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/// Spaces overwrite the last line, which works without escape codes. A line that wrapped could not be
/// redrawn.
void draw_line(std::string line) {
  line.resize(terminal_columns() - 1, ' ');
  std::fprintf(stderr, "\r%s\r", line.c_str());
}

}  // namespace

ProgressBar::ProgressBar()
    : on_terminal_(isatty(STDERR_FILENO) != 0), last_drawn_(std::chrono::steady_clock::now()) {}

ProgressBar::~ProgressBar() {
  if (drawn_) draw_line("");
}

void ProgressBar::show(const Simulation& simulation) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  const double elapsed_s = std::chrono::duration<double>(now - last_drawn_).count();
  if (elapsed_s < kRedrawS) return;

  const Tick ticks = simulation.now() - simulation.start();
  const TripCounts trips = simulation.trip_counts();
  const uint32_t ended = trips.total - trips.under_way - trips.waiting;
  const double by_time = static_cast<double>(ticks) / std::max(1U, simulation.end() - simulation.start());
  const auto cells = static_cast<size_t>(std::min(1.0, by_time) * kBarCells);
  const double times_real = seconds_of(ticks - ticks_when_drawn_) / elapsed_s;
  draw_line(fmt::format("[{:<{}}] {}  {:.{}f}x real time{}", std::string(cells, '#'), kBarCells,
                        format_time_of_day(simulation.now() / kTicksPerSecond * kTicksPerSecond), times_real,
                        times_real < 10 ? 1 : 0,
                        trips.total == 0 ? "" : fmt::format("  {}/{} trips", ended, trips.total)));
  drawn_ = true;
  last_drawn_ = now;
  ticks_when_drawn_ = ticks;
}

}  // namespace boulevard::cli
