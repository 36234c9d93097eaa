// validate_crowds OUT_DIR: runs each experiment on walking in full, and writes what plot_crowds.py draws.
#include <fmt/core.h>
#include <fmt/os.h>

#include <exception>
#include <filesystem>
#include <string>

#include "validation/crowd_experiments.hpp"
#include "validation/crowd_streets.hpp"

namespace boulevard::scenes {
namespace {

using Folder = std::filesystem::path;
constexpr uint64_t kSeeds = 3;

void write_corridors(const Folder& folder) {
  auto file = fmt::output_file((folder / "crowd_corridors.csv").string());
  file.print("ways,density_per_m2,seed,speed_m_s,closest_m\n");
  const auto run = [&](Corridor corridor) {
    for (corridor.seed = 1; corridor.seed <= kSeeds; ++corridor.seed) {
      Scene scene = fill_corridor(corridor);
      scene.run(150);
      const double speed_m_s = measure_speed(scene, corridor, 150);
      file.print("{},{},{},{:.3f},{:.3f}\n", corridor.two_way ? 2 : 1, corridor.density_m2, corridor.seed,
                 speed_m_s, closest_pair_m(scene.poses()));
    }
  };
  for (const float density : {0.2F, 0.5F, 0.8F, 1.14F, 1.4F, 1.68F, 2.06F, 2.46F, 3.06F, 3.5F, 4.0F, 5.0F}) {
    run({.width_m = 1.8F, .density_m2 = density});
  }
  for (const float density : {0.2F, 0.49F, 0.86F, 1.2F, 1.55F, 1.93F, 2.5F, 3.0F}) {
    run({.width_m = 3.6F, .density_m2 = density, .two_way = true});
  }
}

void write_openings(const Folder& folder) {
  auto file = fmt::output_file((folder / "crowd_openings.csv").string());
  file.print("width_m,seed,flow_per_s\n");
  for (const float width_m : {0.8F, 1.0F, 1.2F, 1.6F, 2.0F, 2.5F, 3.0F}) {
    for (uint64_t seed = 1; seed <= kSeeds; ++seed) {
      file.print("{},{},{:.3f}\n", width_m, seed, opening_flow(width_m, 200, seed));
    }
  }
}

void write_lanes(const Folder& folder) {
  auto file = fmt::output_file((folder / "crowd_lanes.csv").string());
  file.print("keeps_side,width_m,seed,time_s,share_in_lanes,lanes\n");
  for (const bool keeps_side : {true, false}) {
    for (const float width_m : {2.0F, 3.6F, 6.0F, 8.0F, 10.0F}) {
      for (uint64_t seed = 1; seed <= kSeeds; ++seed) {
        const Corridor corridor = {width_m, 0.6F, true, 120, seed, keeps_side};
        Scene scene = fill_corridor(corridor);
        for (const int time_s : {0, 2, 5, 10, 15, 20, 30, 45, 60, 90, 120}) {
          scene.run(time_s - scene.seconds());
          const std::vector<Pose> poses = scene.poses();
          file.print("{:d},{},{},{},{:.3f},{:.2f}\n", keeps_side, width_m, seed, time_s,
                     share_in_lanes(poses, corridor), count_lanes(poses, corridor));
        }
      }
    }
  }
}

void write_frames(const Folder& folder) {
  auto file = fmt::output_file((folder / "crowd_frames.csv").string());
  file.print("scene,time_s,id,x_m,y_m,heading_x,heading_y\n");
  const auto film = [&](const char* name, Scene scene, double from_s, double to_s, double every_s) {
    for (scene.run(from_s); scene.seconds() <= to_s; scene.run(every_s)) {
      for (const Pose& pose : scene.poses()) {
        const Vec2 at = to_vec2(pose.centre);
        file.print("{},{:.1f},{},{:.3f},{:.3f},{:.2f},{:.2f}\n", name, scene.seconds(), pose.agent.index,
                   at.x, at.y, pose.heading.x, pose.heading.y);
      }
    }
  };
  film("lanes", fill_corridor({.width_m = 3.6F, .density_m2 = 1.2F, .two_way = true}), 0, 20, 5);
  film("free lanes", fill_corridor({8, 0.6F, true, 120, 1, false}), 0, 60, 60);
  film("crossing", busy_crossing(), 95, 116, 0.2);
  film("corner", busy_corner(), 55, 70, 0.2);
}

}  // namespace
}  // namespace boulevard::scenes

int main(int argc, char** argv) try {
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  std::filesystem::create_directories(folder);
  boulevard::scenes::write_frames(folder);
  boulevard::scenes::write_corridors(folder);
  boulevard::scenes::write_openings(folder);
  boulevard::scenes::write_lanes(folder);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "validate_crowds: {}\n", error.what());
  return 1;
}
