#pragma once

#include <memory>
#include <vector>

#include "physics/contact_solver.hpp"
#include "physics/scenery.hpp"

namespace boulevard::physics {

/// Two things pressed on each other during a frame.
struct Touch {
  uint32_t a = 0;         ///< A body's id.
  uint32_t b = kNoIndex;  ///< Another's, or none for a wall.
  WallKind wall = WallKind::kBarrier;
  Vec2 at;
  int8_t level = 0;
  Blow blow;
};

/// Bodies that move and collide. A copy has the same future as its original.
class World {
 public:
  /// A frame is cut into steps in which no point of any body moves farther. It is less than the rim that
  /// meets walls, and two such are less than half a car's width, so nothing tunnels.
  static constexpr double kLongestStepM = 0.4;

  explicit World(Response response, std::shared_ptr<const Scenery> scenery = nullptr)
      : response_(response), scenery_(std::move(scenery)) {}

  /// No other body may have its id. The reference is valid until a body is added or removed.
  Body& add(Body body);
  template <class Unwanted>
  void remove_if(const Unwanted& unwanted) {
    std::erase_if(bodies_, unwanted);
  }
  /// In the order in which they were added. Set `controls` and `role` between frames.
  Span<Body> bodies() { return bodies_; }
  Span<const Body> bodies() const { return bodies_; }
  Body* find(uint32_t id);
  const Body* find(uint32_t id) const;
  void set_scenery(std::shared_ptr<const Scenery> scenery) { scenery_ = std::move(scenery); }
  Response response() const { return response_; }

  /// One frame. The touches are valid until the next.
  const std::vector<Touch>& step();
  /// Covers every free body's place, heading, velocity and spin.
  uint64_t state_hash() const;

 private:
  uint32_t count_steps() const;
  void move_bodies(double step_s);
  void collide_bodies(double step_s);
  void collide_with_walls(Body& body);

  Response response_;
  std::shared_ptr<const Scenery> scenery_;
  Shapes shapes_;
  std::vector<Body> bodies_;
  ContactSolver solver_;

  // These hold nothing from one frame to the next.
  Detector detector_;
  std::vector<Contact> contacts_;
  std::vector<Touch> touches_;
};

}  // namespace boulevard::physics
