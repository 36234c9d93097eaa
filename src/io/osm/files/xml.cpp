#include <expat.h>
#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <exception>
#include <memory>
#include <string>

#include "base/error.hpp"
#include "io/osm/files/formats.hpp"
#include "io/osm/limits.hpp"
#include "io/text/words.hpp"

namespace boulevard::osm {
namespace {

constexpr size_t kMostRemarkBytes = 300;

/// Expat's list of an element's attributes: names and values in turn, then null.
class Attributes {
 public:
  explicit Attributes(const XML_Char** list) : list_(list) {}

  std::string_view operator[](std::string_view name) const {
    for (const XML_Char** pair = list_; *pair != nullptr; pair += 2)
      if (**pair == name.front() && name == *pair) return pair[1];
    return {};
  }

  /// 0 when it is absent.
  template <class Number>
  Number number(std::string_view name) const {
    const std::string_view text = trimmed((*this)[name]);
    Number value = 0;
    if (text.empty()) return value;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size())
      throw InputError(fmt::format("{}={} is not a number", name, in_quotes(text)));
    return value;
  }

  Location location() const {
    if ((*this)["lon"].empty() || (*this)["lat"].empty()) return {};
    return {angle("lon", 180), angle("lat", 90)};
  }

 private:
  int32_t angle(std::string_view name, double most_degrees) const {
    const auto degrees = number<double>(name);
    if (!(std::fabs(degrees) <= most_degrees))
      throw InputError(fmt::format("{}=\"{}\" is not between -{} and {} degrees", name, degrees, most_degrees,
                                   most_degrees));
    return static_cast<int32_t>(std::lround(degrees * Location::kPerDegree));
  }

  const XML_Char** list_;
};

std::optional<MapObject::Type> object_type_named(std::string_view name) {
  if (name == "node") return MapObject::Type::kNode;
  if (name == "way") return MapObject::Type::kWay;
  if (name == "relation") return MapObject::Type::kRelation;
  return std::nullopt;
}

void check_root(std::string_view name) {
  if (name == "osm") return;
  if (ascii_lower(name) == "html") throw InputError(kWebPageRefusal);
  if (name == "osmChange")
    throw InputError("this is a list of changes and not a map; apply it to one with `osmium apply-changes`");
  throw InputError(fmt::format("this is not OSM XML: its first element is {}, not \"osm\"", in_quotes(name)));
}

/// Turns expat's events into elements.
class XmlHandler {
 public:
  explicit XmlHandler(OsmData& data) : data_(data) {}

  void start(std::string_view name, const Attributes& attributes) {
    if (++depth_ > kMostXmlDepth)
      throw InputError(fmt::format("elements are nested over {} deep; OSM XML is four deep", kMostXmlDepth));
    if (depth_ == 1) check_root(name);
    if (depth_ == 2) start_object(name, attributes);
    if (depth_ > 2 && in_object_) start_part(name, attributes);
  }

  void end() {
    if (--depth_ != 1) return;
    if (in_object_) data_.add(element_);
    // Overpass reports a failure after whatever it has already sent, and the file is otherwise well formed.
    if (in_remark_ && remark_.find("error") != std::string::npos)
      throw InputError(fmt::format("the download is incomplete: Overpass says \"{}\"; ask again, for less",
                                   printable(trimmed(remark_))));
    in_object_ = false;
    in_remark_ = false;
  }

  void text(std::string_view text) {
    if (in_remark_) remark_ += text.substr(0, kMostRemarkBytes - remark_.size());
  }

  bool inside_root() const { return depth_ > 0; }

 private:
  void start_object(std::string_view name, const Attributes& attributes) {
    if (const std::optional<MapObject::Type> type = object_type_named(name)) {
      if (attributes["id"].empty()) throw InputError(fmt::format("a <{}> has no id", name));
      in_object_ = true;
      text_.clear();
      element_.restart({*type, attributes.number<int64_t>("id")});
      element_.version = static_cast<uint32_t>(std::max(0, attributes.number<int32_t>("version")));
      element_.deleted = attributes["action"] == "delete" || attributes["visible"] == "false";
      element_.at = attributes.location();
    } else if (name == "bounds") {
      data_.add_bounds({attributes.number<double>("minlon"), attributes.number<double>("minlat"),
                        attributes.number<double>("maxlon"), attributes.number<double>("maxlat")});
    } else if (name == "remark") {
      in_remark_ = true;
      remark_.clear();
    }
  }

  void start_part(std::string_view name, const Attributes& attributes) {
    if (name == "nd") {
      element_.nodes.push_back({attributes.number<int64_t>("ref"), attributes.location()});
      if (!element_.members.empty()) ++element_.members.back().geometry.count;
    } else if (name == "tag") {
      element_.tags.push_back({text_.keep(attributes["k"]), text_.keep(attributes["v"])});
    } else if (name == "member") {
      const MapObject::Type type = object_type_named(attributes["type"]).value_or(MapObject::Type::kRelation);
      element_.members.push_back({{type, attributes.number<int64_t>("ref")},
                                  role_named(attributes["role"]),
                                  {element_.nodes.count(), 0}});
    }
    check_size(element_);
  }

  OsmData& data_;
  Element element_;
  TextPool text_;
  std::string remark_;
  int depth_ = 0;
  bool in_object_ = false;
  bool in_remark_ = false;
};

class XmlParser {
 public:
  explicit XmlParser(OsmData& data) : handler_(data), expat_(XML_ParserCreate(nullptr), XML_ParserFree) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(
        expat_.get(),
        [](void* self, const XML_Char* name, const XML_Char** attributes) {
          guarded(self, [&](XmlHandler& handler) { handler.start(name, Attributes(attributes)); });
        },
        [](void* self, const XML_Char*) { guarded(self, [](XmlHandler& handler) { handler.end(); }); });
    XML_SetCharacterDataHandler(expat_.get(), [](void* self, const XML_Char* text, int size) {
      guarded(self, [&](XmlHandler& handler) { handler.text({text, static_cast<size_t>(size)}); });
    });
    XML_SetStartDoctypeDeclHandler(expat_.get(), [](void* self, const XML_Char* root, const XML_Char*,
                                                    const XML_Char*, int has_definitions) {
      guarded(self, [&](XmlHandler&) {
        check_root(root);
        if (has_definitions != 0) throw InputError("the DOCTYPE defines entities, which OSM XML never does");
      });
    });
  }

  /// No bytes mark the end.
  void feed(std::string_view bytes) {
    quiet_bytes_ += bytes.size();
    const XML_Status status =
        XML_Parse(expat_.get(), bytes.data(), static_cast<int>(bytes.size()), bytes.empty() ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (status != XML_STATUS_OK) throw InputError(at_line(syntax_fault(bytes.empty())));
    if (quiet_bytes_ > kMostXmlTokenBytes)
      throw InputError(
          at_line(fmt::format("one piece of markup is over {} MB long", kMostXmlTokenBytes >> 20U)));
  }

 private:
  /// An exception must not pass through expat, which is C.
  template <class Action>
  static void guarded(void* self, const Action& action) {
    auto& parser = *static_cast<XmlParser*>(self);
    if (parser.failure_) return;
    parser.quiet_bytes_ = 0;
    try {
      action(parser.handler_);
      return;
    } catch (const InputError& error) {
      parser.failure_ = std::make_exception_ptr(InputError(parser.at_line(error.what())));
    } catch (...) {
      parser.failure_ = std::current_exception();
    }
    XML_StopParser(parser.expat_.get(), XML_FALSE);
  }

  std::string syntax_fault(bool at_end) const {
    const XML_Error error = XML_GetErrorCode(expat_.get());
    if (handler_.inside_root() && at_end && error != XML_ERROR_TAG_MISMATCH)
      return "the file is cut short; download it again";
    return fmt::format("{}: {}",
                       handler_.inside_root() ? "the XML is damaged" : "this is neither OSM XML nor PBF",
                       XML_ErrorString(error));
  }

  std::string at_line(std::string_view cause) const {
    return fmt::format("line {}: {}", XML_GetCurrentLineNumber(expat_.get()), cause);
  }

  XmlHandler handler_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_;
  std::exception_ptr failure_;
  size_t quiet_bytes_ = 0;  ///< Fed since the last event.
};

}  // namespace

void read_xml(const ByteSource& source, OsmData& data) {
  XmlParser parser(data);
  std::string_view bytes = source();
  // A blank line before the XML declaration is an error to expat, and common in pasted files.
  if (const size_t first = bytes.find_first_not_of(" \t\r\n");
      first != std::string_view::npos && bytes.substr(first).starts_with("<?"))
    bytes.remove_prefix(first);
  for (; !bytes.empty(); bytes = source()) parser.feed(bytes);
  parser.feed({});
}

}  // namespace boulevard::osm
