#include "measure/emissions.hpp"

namespace boulevard {
namespace {

/// The weights of 1, v, v², a, a² and v a.
struct Engine {
  double idle, v, v2, a, a2, va;
};
constexpr Engine kPetrolCar = {0.553, 0.161, -0.00289, 0.266, 0.511, 0.183};
constexpr Engine kDieselCar = {0.324, 0.0859, 0.00496, -0.0586, 0.448, 0.230};
constexpr Engine kBusEngine = {0.904, 1.13, -0.0427, 2.81, 3.45, 1.22};

constexpr double kBrakingMs2 = -0.5;

/// The regression is a parabola in speed and in acceleration, fitted to town driving. Past its turning points
/// it would have a fast bus emit nothing and hard braking emit most, so each is held there.
double exhaust_g_s(const Engine& f, double speed_m_s, double acceleration_m_s2) {
  const double v = f.v2 < 0 ? maths::min(speed_m_s, f.v / (-2 * f.v2)) : speed_m_s;
  const double a = maths::max(acceleration_m_s2, maths::min(0.0, (f.a + f.va * v) / (-2 * f.a2)));
  const double g_s = maths::max(0.0, f.idle + (f.v + f.v2 * v) * v + (f.a + f.a2 * a + f.va * v) * a);
  return acceleration_m_s2 < kBrakingMs2 ? maths::min(g_s, f.idle) : g_s;
}

}  // namespace

double co2_g_s(AgentKind kind, double speed_m_s, double acceleration_m_s2) {
  const auto by = [&](const Engine& engine) { return exhaust_g_s(engine, speed_m_s, acceleration_m_s2); };
  if (kind == AgentKind::kCar) return (by(kPetrolCar) + by(kDieselCar)) / 2;
  if (kind == AgentKind::kVan) return by(kDieselCar);
  return kind == AgentKind::kLorry || kind == AgentKind::kBus ? by(kBusEngine) : 0;
}

}  // namespace boulevard
