#include "days/lived_town.hpp"

namespace boulevard {
namespace {

/// One stay on the street, as seen on every tick.
struct SeenStay {
  std::string name;
  uint32_t number = 0;
  std::vector<Pose> poses;

  Vec2 first() const { return to_vec2(poses.front().centre); }
  Vec2 last() const { return to_vec2(poses.back().centre); }
};

/// A tour by car from home to a job on the map and straight back, which is its maker's first of the day.
const Tour* plain_commute(const Days& days) {
  const DayPlan& plan = days.log().plan(0);
  for (const Tour& tour : plan.tours) {
    const Activity& first = plan.activities[tour.activities[0]];
    if (tour.car && tour.activities.count == 2 && first.purpose == Purpose::kWork && !first.at.outside() &&
        &plan.tours[plan.tours_of[tour.person][0]] == &tour) {
      return &tour;
    }
  }
  return nullptr;
}

/// Runs through the person's next trip.
std::vector<SeenStay> follow_next_trip(Simulation& simulation, PersonId person) {
  const auto someone = [&]() -> const Someone& { return days_of(simulation).everyone()[person]; };
  simulation.advance(static_cast<Tick>(someone().leaves) - kMinute - simulation.now());
  while (!someone().traveller && !simulation.finished()) simulation.tick();
  std::vector<SeenStay> stays;
  for (; someone().traveller && !simulation.finished(); simulation.tick()) {
    const AgentId agent = simulation.life().travellers()[someone().traveller].agent;
    for (const Pose& pose : simulation.poses()) {
      if (pose.agent != agent) continue;
      if (stays.empty() || stays.back().name != simulation.agent_name(agent))
        stays.push_back({simulation.agent_name(agent), simulation.agent_number(agent), {}});
      stays.back().poses.push_back(pose);
    }
  }
  return stays;
}

void expect_no_jump(const SeenStay& stay) {
  for (size_t k = 1; k < stay.poses.size(); ++k) {
    const Pose& before = stay.poses[k - 1];
    const Pose& now = stay.poses[k];
    ASSERT_LT(length(now.centre - before.centre), std::max(now.speed_m_s, before.speed_m_s) * kTickS + 0.2F)
        << stay.name << ", tick " << k;
  }
}

void expect_door_to_door(const Days& days, const std::vector<SeenStay>& stays, const Tour& tour,
                         std::pair<PlaceId, PlaceId> places, std::pair<SpaceId, SpaceId> spaces) {
  const Habitat& habitat = days.habitat();
  const auto door = [&](PlaceId place) {
    return to_vec2(habitat.doors->points[habitat.doors->of[place].path][0]);
  };
  ASSERT_EQ(stays.size(), 3U);
  for (const SeenStay& stay : stays) expect_no_jump(stay);
  EXPECT_EQ(stays[0].poses[0].kind, AgentKind::kPerson);
  EXPECT_EQ(stays[1].poses[0].kind, AgentKind::kCar);
  EXPECT_EQ(stays[2].poses[0].kind, AgentKind::kPerson);
  EXPECT_EQ(stays[0].number, days.number_of(tour.person.index));
  EXPECT_EQ(stays[1].number, days.fleet()[tour.car].number);
  EXPECT_EQ(stays[2].number, stays[0].number);

  EXPECT_LT(distance(stays[0].first(), door(places.first)), 2);
  EXPECT_LT(distance(stays[0].last(), stays[1].first()), 12);
  // A driveway is left and entered on its own side.
  EXPECT_LT(distance(stays[1].first(), space_position(habitat, spaces.first)), 1.4);
  EXPECT_LT(distance(stays[1].last(), space_position(habitat, spaces.second)), 1.4);
  EXPECT_LT(stays[1].poses.front().speed_m_s + stays[1].poses.back().speed_m_s, 0.5F);
  EXPECT_LT(distance(stays[1].last(), stays[2].first()), 12);
  EXPECT_LT(distance(stays[2].last(), door(places.second)), 1.5);
}

TEST(SlowCommuter, WalksDrivesParksAndComesBackToTheSameCar) {
  Simulation simulation = in_lived_town(living(200, 4));
  const Days& days = days_of(simulation);
  ASSERT_NE(plain_commute(days), nullptr);
  const Tour tour = *plain_commute(days);
  const PlaceId home = days.fleet().home_of(tour.car);
  const PlaceId job = days.log().activity({0, tour.activities[0]}).at.place();
  const auto is_inside = [&](PlaceId place) {
    const std::vector<uint32_t> inside = days.inside(place);
    return std::count(inside.begin(), inside.end(), tour.person.index) == 1;
  };
  const SpaceId overnight = days.fleet()[tour.car].space;
  EXPECT_TRUE(is_inside(home));

  const std::vector<SeenStay> there = follow_next_trip(simulation, tour.person);
  const SpaceId by_day = days.fleet()[tour.car].space;
  expect_door_to_door(days, there, tour, {home, job}, {overnight, by_day});
  EXPECT_TRUE(is_inside(job));
  EXPECT_FALSE(is_inside(home));
  EXPECT_EQ(days.fleet().parked_in(by_day), tour.car);
  EXPECT_NE(days.fleet().parked_in(overnight), tour.car);

  const std::vector<SeenStay> back = follow_next_trip(simulation, tour.person);
  expect_door_to_door(days, back, tour, {job, home}, {by_day, days.fleet()[tour.car].space});
  EXPECT_TRUE(is_inside(home));

  std::vector<TripResult> trips = simulation.trip_results();
  std::erase_if(trips,
                [&](const TripResult& trip) { return trip.person != days.number_of(tour.person.index); });
  ASSERT_GE(trips.size(), 2U);
  EXPECT_EQ(trips[0].id, "p" + std::to_string(tour.person.index) + "-1-1");
  EXPECT_EQ(there[1].name, trips[0].id + ".2");
  EXPECT_STREQ(trips[0].purpose, "work");
  EXPECT_STREQ(trips[1].purpose, "home");
  for (size_t k = 0; k < 2; ++k) {
    EXPECT_EQ(trips[k].mode, TravelMode::kCar);
    EXPECT_EQ(trips[k].status, TripStatus::kArrived);
    double length_m = 0;
    for (const SeenStay& stay : k == 0 ? there : back) length_m += stay.poses.back().travelled_m;
    EXPECT_NEAR(trips[k].length_m, length_m, 2);
  }
}

}  // namespace
}  // namespace boulevard
