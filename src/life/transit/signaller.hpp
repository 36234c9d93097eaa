#pragma once

#include <map>
#include <vector>

#include "life/transit/line_course.hpp"

namespace boulevard {

/// Lets trams and trains onto single track. One gets a whole stretch at once, if nobody holds any of it in
/// the other direction and it can wait in the passing place beyond. So whoever is on a stretch can always
/// leave it. Several may follow each other, until one has waited longer at the other end.
class Signaller {
 public:
  /// Queues a run for the stretch from `step` on. For one that is to appear at a `step` between two
  /// stretches, that is only a place in the loop there.
  void ask(const Network& network, RunId run, const LineCourse& course, uint32_t step);
  /// Grants what it can, in order of asking.
  void decide();
  bool is_waiting(RunId run) const;

  /// Gives a run at once what `ask` would queue it for.
  void restore(const Network& network, RunId run, const LineCourse& course, uint32_t step);
  /// The run's front has left the road. Its tail is guarded by the junctions that it holds.
  void pass(RunId run, RoadId road);
  void forget(RunId run);

 private:
  struct Track {
    RoadId road;
    RoadId opposite;
  };
  struct Wish {
    RunId run;
    std::vector<Track> tracks;
    RoadId refuge;
    uint32_t places = 0;
  };

  static Wish wish_at(const Network& network, RunId run, const LineCourse& course, uint32_t step);
  void grant(const Wish& wish);

  std::vector<Wish> waiting_;
  /// Who holds each road of single track, or a place in the loop that ends with the road.
  std::multimap<RoadId, RunId> holders_;
};

}  // namespace boulevard
