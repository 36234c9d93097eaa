#pragma once

#include <map>
#include <optional>

#include "scene/drive/players.hpp"
#include "scene/edit/editor.hpp"
#include "scene/live/day_choice.hpp"
#include "scene/live/gauges.hpp"
#include "scene/live/pacer.hpp"
#include "scene/live/parked_cars.hpp"
#include "scene/live/theatre.hpp"
#include "scene/live/transit_choice.hpp"
#include "scene/live/transit_scenery.hpp"
#include "simulation/simulation.hpp"

namespace boulevard::live {

/// A run of a city for pages to watch. They share its clock, and each has its own view, layer and selection.
/// The clock starts when the first page is ready, and from then on waits for none.
class CitySession : public Theatre {
 public:
  /// A warm-up is run at once, as fast as possible. Throws `InputError` if the demand cannot be met.
  CitySession(Venue venue, RunDefinition definition, SessionHost host, ScenarioKeeper keeper = {});
  CitySession(const CitySession&) = delete;
  CitySession& operator=(const CitySession&) = delete;

  void join(ViewerId viewer) override;
  void leave(ViewerId viewer) override;
  double work() override;

  const Simulation& simulation() const { return *simulation_; }

 private:
  /// What one page has asked for, and when it was last told.
  struct Interest {
    LayerKind layer = LayerKind::kSpeed;
    AgentId agent;
    StreetId street;
    JunctionId junction;
    DayChoice day;
    TransitChoice transit;
    double ticket = 0;  ///< From the page's "select", and repeated in the details that answer it.
    ParkedCars::Sent parked;
    uint64_t stops = 0;  ///< Stands for those that it was sent.
    double facts_due_s = 0;
    double figures_due_s = 0;
    std::optional<Tick> figures_of;
    AgentId driven;
    Skids skids;
    Editor::Sent edits;
  };

  void introduce(Json& hello) const override;
  void obey(ViewerId viewer, const std::string& type, const Json& command) override;
  void fill_frame(ViewerId viewer, const Region& region, Frame& frame) override;
  std::vector<uint8_t> draw_map() const override;
  Message list_places() const override;

  void restart();
  /// Takes the selections and the map over to an edited network.
  void follow_edit(const Remap& remap);
  void edit(ViewerId viewer, const std::string& type, const Json& command);
  void go_to(double time_s);
  void select(Interest& interest, const Json& command);
  void change_hands(ViewerId viewer, const std::string& type, const Json& command);
  AgentId agent_nearest(Vec2 place);
  /// Has every page told of a change at once.
  void announce();

  double speed_now() const;
  double step_s() const;
  void run(uint32_t steps);

  void show_driving(ViewerId viewer, Interest& interest, Seen& seen) const;
  Json status() const;
  void send_facts(ViewerId viewer, const Interest& interest) const;
  void send_edits(ViewerId viewer, Interest& interest) const;
  void send_figures(ViewerId viewer, const Interest& interest) const;

  RunDefinition definition_;
  std::optional<Simulation> simulation_;
  std::optional<Gauges> gauges_;
  std::optional<Lookout> lookout_;
  Editor editor_;
  ParkedCars parked_;
  TransitScenery scenery_;
  Pacer pacer_;
  std::map<ViewerId, Interest> interests_;

  double speed_ = 1;
  bool paused_ = false;
  std::optional<Tick> hurries_to_;
  /// While one drives, the city steps by frames of 1/60 s and pages get each one.
  Players players_;
};

}  // namespace boulevard::live
