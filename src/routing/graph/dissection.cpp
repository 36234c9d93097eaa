#include "routing/graph/dissection.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "routing/graph/vertex_cut.hpp"

namespace boulevard {
namespace {

constexpr uint32_t kSmallestCell = 4;
/// Cells smaller than this matter little to a query, and are cut along two directions only.
constexpr uint32_t kLargeCell = 200;
/// A cell up to this size is one run of a stage, parts and all, which keeps the stages few.
constexpr uint32_t kWholeRunCell = 2000;
constexpr uint32_t kHugeCell = 5000;
constexpr uint32_t kEndShare = 4;  ///< A quarter of the vertices at each end are the sources and the sinks.
constexpr std::array<Vec2f, 4> kCutDirections = {{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

/// A run of ranks still to be ordered, and the graph among its vertices.
struct Cell {
  uint32_t first_rank = 0;
  Graph graph;
  bool is_staged = false;  ///< As part of a larger one.
};

struct CellSplit {
  std::vector<Cell> parts;
  Range finished;  ///< The ranks that go into the present stage.
};

class CellSplitter {
 public:
  /// Reorders the cell's run of `order` into its parts and then its separator. `spare` has the threads that
  /// other cells leave idle.
  CellSplit split(const Cell& cell, Span<uint32_t> order, const Driver& spare) {
    const uint32_t count = cell.graph.vertices();
    if (count <= kSmallestCell) return {{}, {cell.first_rank, count}};
    best_sides_.assign(count, CutSide::kNear);
    CellSplit result = gather(cell, order, true);
    if (!result.parts.empty()) return result;
    choose_cut(cell.graph, spare);
    return gather(cell, order, false);
  }

 private:
  /// Keeps the cut with the fewest vertices for each vertex on its smaller side.
  void choose_cut(const Graph& graph, const Driver& spare) {
    const uint32_t count = graph.vertices();
    uint64_t best_cut = count;
    uint64_t best_smaller = 1;
    const uint32_t directions = count < kLargeCell ? 2 : 4;
    std::vector<Table<CutSide>> ready;
    if (count >= kHugeCell && spare.threads() > 1) ready = cuts_side_by_side(graph, spare);
    for (uint32_t k = 0; k < directions; ++k) {
      const auto most = k == 0 ? count : static_cast<uint32_t>(best_cut * (count / 2) / best_smaller);
      if (!ready.empty()) {
        sides_.swap(ready[k]);
      } else if (!cut_along(graph, kCutDirections[k], most, sides_)) {
        continue;
      }
      const auto cut = static_cast<uint64_t>(std::count(sides_.begin(), sides_.end(), CutSide::kCut));
      const auto near = static_cast<uint64_t>(std::count(sides_.begin(), sides_.end(), CutSide::kNear));
      const uint64_t smaller = std::min(near, count - cut - near) + 1;
      if (cut > most || (k > 0 && cut * best_smaller >= best_cut * smaller)) continue;
      best_cut = cut;
      best_smaller = smaller;
      best_sides_.swap(sides_);
    }
  }

  bool cut_along(const Graph& graph, Vec2f direction, uint32_t most, Table<CutSide>& sides) {
    const uint32_t ends = find_ends(graph, direction);
    return cutter_.cut(graph, along_[Range{0, ends}], along_[Range{graph.vertices() - ends, ends}], most,
                       sides);
  }

  /// One for each direction. It is more work than in turn, where a poor cut is given up early.
  static std::vector<Table<CutSide>> cuts_side_by_side(const Graph& graph, const Driver& driver) {
    std::vector<Table<CutSide>> cuts(kCutDirections.size());
    driver.blocks(kCutDirections.size(), 1, [&](uint32_t begin, uint32_t end) {
      for (uint32_t k = begin; k < end; ++k)
        CellSplitter().cut_along(graph, kCutDirections[k], graph.vertices(), cuts[k]);
    });
    return cuts;
  }

  /// Puts the first and the last vertices along a direction at the ends of `along_`, and says how many.
  uint32_t find_ends(const Graph& graph, Vec2f direction) {
    const uint32_t count = graph.vertices();
    const uint32_t ends = count / kEndShare;
    constexpr float kOffsetM = 2e6F;  // Beyond any map, so that keys are positive.
    words_.resize(count);
    for (uint32_t v = 0; v < count; ++v) {
      words_[v] = keyed(static_cast<uint32_t>((dot(graph.position[v], direction) + kOffsetM) * 4), v);
    }
    selected_ = words_;
    std::nth_element(selected_.begin(), selected_.begin() + ends, selected_.end());
    const uint64_t low = selected_[ends];
    std::nth_element(selected_.begin() + ends, selected_.end() - ends, selected_.end());
    const uint64_t high = selected_[count - ends];
    // Each standard library leaves its own order in `selected_`, so only the two bounds are taken from it.
    along_.clear();
    for (uint32_t v = 0; v < count; ++v) {
      if (words_[v] < low) along_.push_back(v);
    }
    along_.resize(count - ends);
    for (uint32_t v = 0; v < count; ++v) {
      if (words_[v] >= high) along_.push_back(v);
    }
    return ends;
  }

  /// Makes a cell of each connected part that the cut leaves. With `only_if_parted`, does nothing to a cell
  /// that is in one piece.
  CellSplit gather(const Cell& cell, Span<uint32_t> order, bool only_if_parted) {
    const uint32_t count = cell.graph.vertices();
    CellSplit result;
    members_.clear();
    place_.assign(count, kNoIndex);
    for (uint32_t seed = 0; seed < count; ++seed) {
      if (place_[seed] != kNoIndex || best_sides_[seed] == CutSide::kCut) continue;
      const uint32_t first = members_.count();
      flood(cell.graph, seed);
      if (only_if_parted && members_.count() - first == count) return result;
      result.parts.push_back({cell.first_rank + first, subgraph(cell.graph, first)});
    }
    result.finished = {cell.first_rank + members_.count(), count - members_.count()};
    for (uint32_t v = 0; v < count; ++v) {
      if (best_sides_[v] == CutSide::kCut) members_.push_back(v);
    }
    for (uint32_t& member : members_) member = order[cell.first_rank + member];
    std::copy(members_.begin(), members_.end(), order.begin() + cell.first_rank);
    return result;
  }

  void flood(const Graph& graph, uint32_t seed) {
    place_[seed] = members_.count();
    members_.push_back(seed);
    for (uint32_t k = place_[seed]; k < members_.count(); ++k) {
      for (const uint32_t next : graph.heads(members_[k])) {
        if (place_[next] != kNoIndex || best_sides_[next] == CutSide::kCut) continue;
        place_[next] = members_.count();
        members_.push_back(next);
      }
    }
  }

  Graph subgraph(const Graph& graph, uint32_t first) const {
    const uint32_t count = members_.count() - first;
    Graph part;
    part.first_arc.reserve(count + 1);
    part.position.reserve(count);
    part.head.reserve(static_cast<size_t>(uint64_t{graph.arcs()} * count / graph.vertices()));
    for (uint32_t k = first; k < members_.count(); ++k) {
      for (const uint32_t next : graph.heads(members_[k])) {
        if (best_sides_[next] != CutSide::kCut) part.head.push_back(place_[next] - first);
      }
      part.close_vertex(graph.position[members_[k]]);
    }
    return part;
  }

  VertexCutter cutter_;
  Table<CutSide> sides_;
  Table<CutSide> best_sides_;
  Table<uint64_t> words_;
  Table<uint64_t> selected_;
  Table<uint32_t> along_;
  Table<uint32_t> members_;
  Table<uint32_t> place_;  ///< Of each vertex in `members_`.
};

void stage_whole_if_small(const Cell& cell, CellSplit& split) {
  if (cell.graph.vertices() > kWholeRunCell) return;
  split.finished = {cell.first_rank, cell.is_staged ? 0 : cell.graph.vertices()};
  for (Cell& part : split.parts) part.is_staged = true;
}

}  // namespace

Dissection dissect(const Graph& graph, const Driver& driver) {
  Dissection result;
  result.order.resize(graph.vertices());
  std::iota(result.order.begin(), result.order.end(), 0U);
  Table<Cell> cells;
  cells.push_back({0, graph});
  while (!cells.empty()) {
    Table<CellSplit> splits(cells.size());
    const auto huge = std::count_if(cells.begin(), cells.end(),
                                    [](const Cell& cell) { return cell.graph.vertices() >= kHugeCell; });
    const Driver spare = 2 * static_cast<uint32_t>(huge) < driver.threads() ? driver : Driver();
    driver.blocks(cells.count(), 1, [&](uint32_t begin, uint32_t end) {
      CellSplitter splitter;
      for (uint32_t k = begin; k < end; ++k) {
        splits[k] = splitter.split(cells[k], result.order, spare);
        stage_whole_if_small(cells[k], splits[k]);
        cells[k] = {};
      }
    });
    cells.clear();
    Table<Range>& stage = result.stages.emplace_back();
    for (CellSplit& split : splits) {
      if (split.finished.count > 0) stage.push_back(split.finished);
      for (Cell& part : split.parts) cells.push_back(std::move(part));
    }
  }
  std::reverse(result.stages.begin(), result.stages.end());
  return result;
}

}  // namespace boulevard
