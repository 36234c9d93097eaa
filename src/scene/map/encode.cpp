#include <algorithm>
#include <array>
#include <map>

#include "scene/map/draw.hpp"

namespace boulevard::map {
namespace {

constexpr uint32_t kMapVersion = 1;
constexpr double kTileM = 250;

enum class Form : uint8_t { kBand, kRoundBand, kSurface, kBlock, kProp };

/// Whole numbers in seven bits a byte. Lengths are in centimetres, and each place is given from the last.
class Pen {
 public:
  void count(uint64_t value) {
    for (; value >= 0x80; value >>= 7U) bytes.push_back(static_cast<uint8_t>(value | 0x80U));
    bytes.push_back(static_cast<uint8_t>(value));
  }
  template <class Enum>
  void tag(Enum value) {
    count(static_cast<uint64_t>(value));
  }
  void whole(int64_t value) { count(static_cast<uint64_t>(value < 0 ? -2 * value - 1 : 2 * value)); }
  void metres(double value) { whole(centimetres(value)); }

  void place(Vec2 at) {
    const std::array<int64_t, 2> next = {centimetres(at.x), centimetres(at.y)};
    whole(next[0] - last_[0]);
    whole(next[1] - last_[1]);
    last_ = next;
  }
  void spot(const Spot& spot) {
    place(spot.at);
    metres(spot.z_m);
  }
  void trace(const Trace& line) {
    const bool has_z = std::any_of(line.begin(), line.end(), [](const Spot& spot) { return spot.z_m != 0; });
    count(2 * line.size() + (has_z ? 1 : 0));
    for (const Spot& point : line) {
      place(point.at);
      if (has_z) metres(point.z_m);
    }
  }
  void traces(const std::vector<Trace>& lines) {
    count(lines.size());
    for (const Trace& line : lines) trace(line);
  }
  void box(const Box& box) {
    for (const double edge_m : {box.low.x, box.low.y, box.high.x, box.high.y}) metres(edge_m);
  }

  /// With its length, so that a reader can skip it.
  template <class Bytes>
  void section(const Bytes& content) {
    count(content.size());
    bytes.insert(bytes.end(), content.begin(), content.end());
  }

  std::vector<uint8_t> bytes;

 private:
  static int64_t centimetres(double metres) { return static_cast<int64_t>(std::floor(metres * 100 + 0.5)); }

  std::array<int64_t, 2> last_ = {};
};

void write(Pen& pen, const Band& band) {
  pen.tag(band.round ? Form::kRoundBand : Form::kBand);
  pen.trace(band.line);
  pen.count(band.stripes.size());
  for (const Stripe& stripe : band.stripes) {
    pen.tag(stripe.paint);
    for (const float value : {stripe.left_m, stripe.width_m, stripe.from_m, stripe.short_m})
      pen.metres(value);
  }
}

void write(Pen& pen, const Surface& surface) {
  pen.tag(Form::kSurface);
  pen.tag(surface.paint);
  pen.traces(surface.rings);
}

void write(Pen& pen, const Block& block) {
  pen.tag(Form::kBlock);
  pen.count(block.use);
  pen.metres(block.height_m);
  pen.traces(block.rings);
}

void write(Pen& pen, const Prop& prop) {
  pen.tag(Form::kProp);
  pen.tag(prop.kind);
  pen.spot(prop.spot);
  pen.metres(maths::atan2(prop.direction.y, prop.direction.x) * 10);  // In thousandths of a radian.
  pen.metres(prop.size_m);
  pen.count(prop.detail);
}

void write(Pen& pen, const Link& link) {
  pen.count(link.way_class);
  pen.metres(link.width_m);
  for (const RoadId road : {link.forward, link.backward}) pen.count(road ? road.index + 1 : 0);
  pen.trace(link.line);
}

void write(Pen& pen, const Label& label) {
  pen.count(label.name);
  pen.count(label.rank);
  pen.spot(label.from);
  pen.spot(label.to);
  pen.metres(label.error_m);
  pen.metres(label.width_m);
}

void write(Pen& pen, const Trace& outline) { pen.trace(outline); }
void write(Pen& pen, const std::string& name) { pen.section(name); }

template <class Item>
void write_section(Pen& pen, const std::vector<Item>& items) {
  Pen inner;
  for (const Item& item : items) write(inner, item);
  pen.section(inner.bytes);
}

struct Tile {
  Box box;  ///< Round all its shapes, which may reach beyond its cell.
  float top_m = 0;
  Pen blocks;
  Pen coarse;
  Pen fine;
};

class Tiles {
 public:
  /// The tile of the line's middle, grown to hold it.
  Tile& holding(const Trace& line) {
    Box box;
    float top_m = 0;
    for (const Spot& spot : line) {
      box.add(spot.at);
      top_m = std::max(top_m, spot.z_m);
    }
    const Vec2 cell = lerp(box.low, box.high, 0.5) / kTileM;
    Tile& tile = tiles_[{static_cast<int32_t>(std::floor(cell.y)), static_cast<int32_t>(std::floor(cell.x))}];
    tile.box.add(box.low);
    tile.box.add(box.high);
    tile.top_m = std::max(tile.top_m, top_m);
    return tile;
  }

  void write_to(Pen& pen) const {
    constexpr double kWidestM = 15;  // What a stripe or a lamp's light may add to a line.
    pen.count(tiles_.size());
    for (const auto& [cell, tile] : tiles_) {
      pen.box(tile.box.grown(kWidestM));
      pen.metres(tile.top_m);
      for (const Pen* part : {&tile.blocks, &tile.coarse, &tile.fine}) pen.section(part->bytes);
    }
  }

 private:
  std::map<std::pair<int32_t, int32_t>, Tile> tiles_;
};

Tiles tiles_of(const Drawing& drawing) {
  Tiles tiles;
  for (const Surface& surface : drawing.surfaces) {
    Tile& tile = tiles.holding(surface.rings.front());
    write(surface.fine ? tile.fine : tile.coarse, surface);
  }
  for (const Band& band : drawing.bands) {
    Tile& tile = tiles.holding(band.line);
    write(band.fine ? tile.fine : tile.coarse, band);
  }
  for (const Block& block : drawing.blocks) {
    Tile& tile = tiles.holding(block.rings.front());
    tile.top_m = std::max(tile.top_m, block.height_m);
    write(tile.blocks, block);
  }
  for (const Prop& prop : drawing.props) write(tiles.holding({prop.spot}).fine, prop);
  return tiles;
}

}  // namespace

std::vector<uint8_t> encode(const Drawing& drawing, const StreetPlan& plan, const Network& network) {
  Pen pen;
  pen.count(kMapVersion);
  pen.tag(Paint::kCount);
  pen.metres(plan.projection.origin.lat);
  pen.count(network.driving_side == Side::kLeft ? 1 : 0);
  pen.count(network.signals.size());
  pen.box(drawing.bulk);
  pen.place(drawing.heart);
  write_section(pen, drawing.land);
  write_section(pen, drawing.streets);
  write_section(pen, drawing.tracks);
  write_section(pen, drawing.walkways);
  write_section(pen, drawing.outlines);
  write_section(pen, drawing.names);
  write_section(pen, drawing.labels);
  tiles_of(drawing).write_to(pen);
  return std::move(pen.bytes);
}

}  // namespace boulevard::map
