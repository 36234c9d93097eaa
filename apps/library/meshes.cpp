#include "library/meshes.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "library/triangles.hpp"

namespace boulevard::library {
namespace {

using map::Paint;
using v1::Material;

struct Finish {
  Paint paint;
  Material material;
  double period_m = 0;  ///< Of a dash and its gap; 0 if it is unbroken.
  double dash_share = 1;
};

/// The paints that are missing only shade a picture.
constexpr std::array kFinishes = {
    Finish{Paint::kPark, Material::kPark},
    Finish{Paint::kWater, Material::kWater},
    Finish{Paint::kBallast, Material::kBallast},
    Finish{Paint::kSquare, Material::kSquare},
    Finish{Paint::kPavement, Material::kPavement},
    Finish{Paint::kFootway, Material::kFootway},
    Finish{Paint::kSteps, Material::kFootway},
    Finish{Paint::kKerb, Material::kKerb},
    Finish{Paint::kAsphalt, Material::kRoad},
    Finish{Paint::kBusLane, Material::kBusLane},
    Finish{Paint::kCycleLane, Material::kCycleLane},
    Finish{Paint::kParking, Material::kWhitePaint, 6, 0.021},
    Finish{Paint::kHatching, Material::kWhitePaint, 1.6, 0.2},
    Finish{Paint::kIslandKerb, Material::kIsland},
    Finish{Paint::kIsland, Material::kIsland},
    Finish{Paint::kLawn, Material::kLawn},
    Finish{Paint::kLine, Material::kWhitePaint},
    Finish{Paint::kDashes, Material::kWhitePaint, 6, 0.42},
    Finish{Paint::kYellowLine, Material::kYellowPaint},
    Finish{Paint::kYellowDashes, Material::kYellowPaint, 6, 0.42},
    Finish{Paint::kStopLine, Material::kWhitePaint},
    Finish{Paint::kGiveWay, Material::kWhitePaint, 0.9, 0.6},
    Finish{Paint::kZebra, Material::kWhitePaint, 1, 0.5},
    Finish{Paint::kRail, Material::kRail},
};

const Finish* finish_of(Paint paint) {
  const auto* found = std::find_if(kFinishes.begin(), kFinishes.end(),
                                   [paint](const Finish& each) { return each.paint == paint; });
  return found == kFinishes.end() ? nullptr : found;
}

void add_stripe(v1::Mesh& mesh, const map::Band& band, const map::Stripe& stripe, const Finish& finish) {
  const double end_m = length_of(band.line) - stripe.short_m;
  if (finish.period_m == 0) {
    add_strip(mesh, band.line, stripe, stripe.from_m, end_m);
    if (!band.round || stripe.left_m != 0) return;
    for (const map::Spot& end : {band.line.front(), band.line.back()})
      add_disc(mesh, end, stripe.width_m / 2);
    return;
  }
  for (int dash = 0; stripe.from_m + dash * finish.period_m < end_m; ++dash) {
    const double from_m = stripe.from_m + dash * finish.period_m;
    add_strip(mesh, band.line, stripe, from_m, std::min(end_m, from_m + finish.period_m * finish.dash_share));
  }
}

void add_building(std::map<Material, v1::Mesh>& meshes, map::Block block) {
  for (map::Trace& ring : block.rings) {
    add_walls(meshes[Material::kWall], ring, block.height_m);
    for (map::Spot& spot : ring) spot.z_m += block.height_m;
  }
  add_surface(meshes[Material::kRoof], block.rings);
}

}  // namespace

std::vector<v1::Mesh> meshes_of(const map::Drawing& drawing) {
  std::map<Material, v1::Mesh> meshes;
  for (const auto* surfaces : {&drawing.land, &drawing.surfaces}) {
    for (const map::Surface& surface : *surfaces) {
      if (const Finish* finish = finish_of(surface.paint))
        add_surface(meshes[finish->material], surface.rings);
    }
  }
  for (const map::Band& band : drawing.bands) {
    for (const map::Stripe& stripe : band.stripes) {
      if (const Finish* finish = finish_of(stripe.paint))
        add_stripe(meshes[finish->material], band, stripe, *finish);
    }
  }
  for (const map::Block& block : drawing.blocks) add_building(meshes, block);

  std::vector<v1::Mesh> list;
  for (auto& [material, mesh] : meshes) {
    mesh.material = material;
    if (!mesh.indices.empty()) list.push_back(std::move(mesh));
  }
  return list;
}

}  // namespace boulevard::library
