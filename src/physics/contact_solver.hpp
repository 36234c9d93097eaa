#pragma once

#include <vector>

#include "physics/detection.hpp"
#include "physics/response.hpp"

namespace boulevard::physics {

/// Settles all the contacts of one step together, by going through them several times.
///
/// Every impulse is equal and opposite, and is one that cannot add kinetic energy on its own. So momentum is
/// kept and energy never rises, in a heap of any size. Overlap is undone by moving bodies, not by pushing
/// them.
class ContactSolver {
 public:
  /// Once a step, even with no pair: it remembers how hard the last step's pairs pressed on each other.
  void load(Span<const Body> bodies, const std::vector<Pair>& pairs, const std::vector<Contact>& contacts);
  void exchange_impulses(Span<Body> bodies);
  Blow blow(uint32_t pair) const;
  /// Keeps the centre of mass, and every velocity.
  void ease_apart(Span<Body> bodies, double step_s);

 private:
  /// A body's velocity and spin, or its shift and turn.
  struct Mover {
    Vec2 linear;
    double angular = 0;
    double per_kg = 0;
    double per_inertia = 0;
  };
  struct Link {
    Pair pair;
    Vec2 normal;
    Vec2 arm_a;  ///< Along the normal, and to its left.
    Vec2 arm_b;
    double normal_kg = 0;
    double tangent_kg = 0;
    double push = 0;  ///< The impulse along the normal that may yet be taken back.
    double rub = 0;
    double rebound = 0;  ///< That which may not.
    double closing_m_s = 0;
    double depth_m = 0;
    uint64_t ids = 0;
    bool is_new = true;
  };

  static double closing(const Link& link, const std::vector<Mover>& movers);
  static void press(const Link& link, double impulse, std::vector<Mover>& movers);
  void apply_friction(Link& link);
  void start_warm();
  template <class Visit>
  void sweep(uint32_t rounds, const Visit& visit);

  std::vector<Link> links_;
  std::vector<Link> last_links_;
  std::vector<Mover> movers_;
  std::vector<Mover> changes_;
};

}  // namespace boulevard::physics
