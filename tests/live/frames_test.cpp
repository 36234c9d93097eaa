#include <gtest/gtest.h>

#include <algorithm>

#include "live/rig.hpp"

namespace boulevard::live {
namespace {

void expect_in_frame(const SentFrame& frame, const Pose& pose, bool as_body) {
  const Vec2 at = to_vec2(pose.centre);
  const auto k = static_cast<size_t>(std::find(frame.ids.begin(), frame.ids.end(), pose.agent.index) -
                                     frame.ids.begin());
  ASSERT_EQ(k < frame.ids.size(), as_body) << "agent " << pose.agent.index;
  if (as_body) {
    EXPECT_LT(distance(Vec2{frame.x[k], frame.y[k]}, at), 0.001);
  } else {
    // A dot is on its lane's centre, and a lorry's middle cuts corners.
    EXPECT_TRUE(
        std::any_of(frame.dots.begin(), frame.dots.end(), [&](Vec2 dot) { return distance(dot, at) < 3.5; }));
  }
}

TEST(Frames, HoldThoseNearAsBodiesAndTheRestInViewAsDots) {
  Rig rig(wanderers(150, 300));
  const Rig::Page& page = rig.open(1, 200, 120);
  for (const double time_s : {0.0, 20.3, 31.5}) {
    rig.go_to(time_s);
    const SentFrame& frame = page.frames.back();
    for (const Pose& pose : rig.session.simulation().poses()) {
      const Vec2 at = to_vec2(pose.centre);
      if (std::max(std::abs(at.x), std::abs(at.y)) < 200) expect_in_frame(frame, pose, length(at) < 120);
    }
    EXPECT_GT(frame.ids.size(), 20U);
    EXPECT_LT(frame.ids.size() + frame.dots.size(), 350U);
  }
}

TEST(Frames, HoldTheSelectedAgentWhereverItIs) {
  Rig rig(wanderers(50, 50));
  const Rig::Page& page = rig.open(1, 1, 0);
  for (const uint32_t agent : {7U, 70U}) {
    rig.details("agent", agent);
    EXPECT_EQ(page.frames.back().ids, std::vector{agent});
  }
}

TEST(Frames, KeepTheNearestWhenThereAreTooManyBodies) {
  Seen seen;
  for (uint32_t k = 0; k < kMostBodies + 100; ++k) {
    Pose& pose = seen.figures.emplace_back().pose;
    pose.agent = AgentId(k);
    pose.centre = to_point({0.01 * (kMostBodies + 100 - k), 0});
  }
  fit_to_region(seen, {box_of({-500, -500}, {500, 500}), {}, 500}, AgentId(3));
  EXPECT_EQ(seen.figures.size(), kMostBodies);
  EXPECT_EQ(seen.specks.size(), 100U);
  for (const Figure& figure : seen.figures)
    ASSERT_TRUE(figure.pose.agent.index > 100 || figure.pose.agent.index == 3);
}

}  // namespace
}  // namespace boulevard::live
