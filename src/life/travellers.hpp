#pragma once

#include <string>
#include <vector>

#include "life/dispatch.hpp"

namespace boulevard {

/// Names a trip that is made of legs, from its departure to its end. Then it is used again.
using TravellerId = Id<struct TravellerTag>;

/// Where a walk starts or ends.
struct WalkEnd {
  RouteEnd spot;
  Approach approach = {};
};

/// A place on a walkway, to be left or reached in either direction.
RouteEnd either_way(WalkwayId walkway, float along_m);

struct Traveller {
  std::string name;     ///< The trip's id. Its stays are called NAME.1, NAME.2 and so on.
  uint64_t traits = 0;  ///< The person's lasting id.
  uint32_t number = 0;  ///< And lasting number.
  /// An index of the `TripLog` if it is `scheduled`, or else of `Days::everyone`.
  uint32_t trip = kNoIndex;
  bool scheduled = false;
  bool one_leg = false;  ///< Its stay has the trip's own name.

  WalkEnd at = {};     ///< Where the next walk starts, or where the present one ends.
  WalkEnd goal = {};   ///< Where the trip ends.
  AgentId agent = {};  ///< Of the leg in hand, if that is on the street.
  uint32_t stays = 0;
  float travelled_m = 0;  ///< On the legs that are over.
  float free_s = 0;
  bool drove = false;
  bool rode = false;
  bool last_resort = false;  ///< It is walking all the rest of the way.
};

/// How far a traveller has come, under the index of the trip. `poses` are in order of id.
Pose progress_of(const Traveller& traveller, const std::vector<Pose>& poses);

/// A turn in a traveller's trip.
struct Milestone {
  enum Kind : uint8_t {
    kSetOff,        ///< The first leg has started.
    kWantsTransit,  ///< From `at` to `goal`.
    kAtStop,
    kAtCar,
    kLeavesCar,  ///< Rather than drive it into a jam.
    kArrived,
    kNoWay,  ///< A walk, or the whole journey by transit, has no route. `at` is where the traveller is.
  };

  TravellerId traveller;
  Kind kind = kArrived;
  Tick tick = 0;
  const char* reason = "";  ///< For `kNoWay`: a string literal.
};

/// The trips under way that are sequences of legs. It runs their walks and sums their distances. What comes
/// after each leg is for whoever hears of its `Milestone`: the population's drives, the riders, or a log.
class Travellers {
 public:
  struct Walk {
    TravellerId traveller;
    WalkEnd to;
    float skipped = 0;
    Route route = {};
  };

  /// `mark` goes between a trip's id and the number of a stay. It is in no id.
  explicit Travellers(std::string mark) : mark_(std::move(mark)) {}

  TravellerId add(Traveller traveller);
  void remove(TravellerId id);
  Traveller& operator[](TravellerId id) { return all_[id]; }
  const Traveller& operator[](TravellerId id) const { return all_[id]; }
  /// Those that have been removed have no `trip`.
  const Table<Traveller>& all() const { return all_; }

  /// Walks from `at` to `to`, and reports `then` there. Part of the way may be `skipped`, as a share of it,
  /// by someone who is under way when a run starts.
  void walk(TravellerId id, const WalkEnd& to, Milestone::Kind then, float skipped = 0);
  /// For whoever plans journeys by transit: a walk to a stop or, if `last`, to the goal. It starts at `from`,
  /// or for the first walk where the traveller is.
  void walk_for_transit(TravellerId id, const RouteEnd& from, const RouteEnd& to, bool last);
  /// Counts a ride that is over. `free_s` is its time by the timetable.
  void add_ride(TravellerId id, float ridden_m, float free_s);
  void report(const Milestone& milestone) { milestones_.push_back(milestone); }

  /// Lends an id for the traveller's next leg. `number` is that of the person or of the vehicle.
  AgentId begin_stay(TravellerId id, StayKeeper keeper, uint32_t number, Stays& stays, Tick now);
  void end_stay(TravellerId id, const Arrived& arrived, Stays& stays);

  /// These three are for each beat, in turn, and the walks that have been asked for since the last.
  std::vector<Walk> take_walks();
  /// It changes only the walks and the walk guide, so drives can be planned meanwhile.
  void route_walks(std::vector<Walk>& walks, Dispatch& dispatch) const;
  void send_walkers(std::vector<Walk> walks, Dispatch& dispatch, Tick now);
  /// After each tick.
  void observe(const Events& events, Stays& stays);
  /// Those since the last call, in order.
  std::vector<Milestone> take_milestones();

  void remap(const Remap& remap);

 private:
  std::string mark_;
  Table<Traveller> all_;
  Table<Milestone::Kind> after_walk_;  ///< By traveller.
  std::vector<TravellerId> vacant_;
  std::vector<Walk> walks_;  ///< Yet to be routed.
  std::vector<Milestone> milestones_;
};

}  // namespace boulevard
