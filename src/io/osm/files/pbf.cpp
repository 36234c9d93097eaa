#include <fmt/core.h>

#include <osmium/io/pbf_input.hpp>
#include <osmium/osm.hpp>
#include <osmium/thread/pool.hpp>
#include <thread>

#include "base/error.hpp"
#include "io/osm/files/formats.hpp"
#include "io/osm/limits.hpp"

namespace boulevard::osm {
namespace {

/// One thread takes in what the others decode, and cannot keep up with more than this.
constexpr uint32_t kMostDecoders = 3;

Location from_osmium(osmium::Location place) {
  return place.valid() ? Location{place.x(), place.y()} : Location();
}

MapObject::Type from_osmium(osmium::item_type type) {
  if (type == osmium::item_type::node) return MapObject::Type::kNode;
  return type == osmium::item_type::way ? MapObject::Type::kWay : MapObject::Type::kRelation;
}

void fill_element(const osmium::OSMObject& object, Element& element) {
  element.restart({from_osmium(object.type()), object.id()});
  element.version = object.version();
  element.deleted = object.deleted();
  for (const osmium::Tag& tag : object.tags()) element.tags.push_back({tag.key(), tag.value()});
  if (object.type() == osmium::item_type::node) {
    element.at = from_osmium(static_cast<const osmium::Node&>(object).location());
  } else if (object.type() == osmium::item_type::way) {
    for (const osmium::NodeRef& node : static_cast<const osmium::Way&>(object).nodes())
      element.nodes.push_back({node.ref(), from_osmium(node.location())});
  } else {
    for (const osmium::RelationMember& member : static_cast<const osmium::Relation&>(object).members())
      element.members.push_back({{from_osmium(member.type()), member.ref()}, role_named(member.role()), {}});
  }
}

void decode_pbf(const osmium::io::File& file, uint32_t threads, OsmData& data) {
  if (threads == 0) threads = std::thread::hardware_concurrency();
  osmium::thread::Pool pool(static_cast<int>(std::clamp(threads, 1U, kMostDecoders)));
  osmium::io::Reader reader(file, osmium::osm_entity_bits::nwr, pool);
  const osmium::io::Header header = reader.header();
  for (const osmium::Box& box : header.boxes())
    if (box.valid())
      data.add_bounds(
          {box.bottom_left().lon(), box.bottom_left().lat(), box.top_right().lon(), box.top_right().lat()});
  Element element;
  while (const osmium::memory::Buffer buffer = reader.read()) {
    for (const osmium::OSMObject& object : buffer.select<osmium::OSMObject>()) {
      fill_element(object, element);
      data.add(element);
    }
  }
  reader.close();
}

[[noreturn]] void refuse_pbf(const std::exception& error) {
  throw InputError(fmt::format("the PBF file is cut short or damaged ({}); download it again", error.what()));
}

void read_pbf_file(const osmium::io::File& file, uintmax_t bytes, uint32_t threads, OsmData& data) {
  if (data.keeps_everything() && bytes > kMostWholePbfBytes)
    throw InputError(fmt::format("the file is over {} MB; cut a city out of it with --bbox W,S,E,N",
                                 kMostWholePbfBytes / 1'000'000));
  try {
    decode_pbf(file, threads, data);
  } catch (const osmium::io_error& error) {
    refuse_pbf(error);
  } catch (const protozero::exception& error) {
    refuse_pbf(error);
  } catch (const std::logic_error& error) {  // A string that is too long, or an index past the table of them.
    refuse_pbf(error);
  }
}

}  // namespace

void read_pbf(const std::filesystem::path& path, uint32_t threads, OsmData& data) {
  // libosmium takes a name that starts like a URL for one, which an absolute path cannot.
  read_pbf_file(osmium::io::File(absolute(path).string(), "pbf"), file_size(path), threads, data);
}

void read_pbf_bytes(std::string_view bytes, uint32_t threads, OsmData& data) {
  read_pbf_file(osmium::io::File(bytes.data(), bytes.size(), "pbf"), bytes.size(), threads, data);
}

}  // namespace boulevard::osm
