#include <algorithm>

#include "network/compile.hpp"
#include "network/streets/stages.hpp"

namespace boulevard {

void build_streets(const StreetPlan& plan, const Driver& driver, Network& network) {
  streets::Draft draft = {plan, network.warnings, {}, {}, {}, {}};
  network.driving_side = plan.driving_side;
  network.has_buses = std::any_of(plan.timetable.lines.begin(), plan.timetable.lines.end(),
                                  [](const TransitLine& line) { return line.kind == LineKind::kBus; });
  {
    const streets::SegmentGraph graph(plan, network.warnings);
    const Table<streets::End> leg_of_step = trace_links(graph, draft);
    find_link_bans(graph, leg_of_step, draft);
  }
  find_marks(draft);
  join_clusters(driver, draft);
  drop_surplus_arms(draft);
  make_room(driver, draft);
  cut_out_junctions(draft);
  order_arms(draft);
  lay_roads(draft, network);
  fill_junctions(draft, driver, network);
  ban_sequences(draft, network);
  streets::find_parts(network);
}

}  // namespace boulevard
