#include <bzlib.h>
#include <zlib.h>

#include <fstream>
#include <iterator>

#include "osm/map_text.hpp"
#include "osm/plan_faults.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard::osm {
namespace {

std::string bytes_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::string bzipped(std::string text) {
  std::string packed(text.size() + 1000, '\0');
  auto size = static_cast<unsigned>(packed.size());
  EXPECT_EQ(BZ2_bzBuffToBuffCompress(packed.data(), &size, text.data(), static_cast<unsigned>(text.size()), 1,
                                     0, 0),
            BZ_OK);
  return packed.substr(0, size);
}

std::filesystem::path case_file(std::string_view name) {
  return std::filesystem::path(BOULEVARD_SOURCE_DIR) / "tests/maps" / name;
}

class MapFile : public testing::Test {
 protected:
  StreetPlan read(const std::string& bytes) const { return read_osm(folder_.write(path_.filename(), bytes)); }

  std::string gzipped(const std::string& text) const {
    gzFile file = gzopen(path_.c_str(), "wb");
    gzwrite(file, text.data(), static_cast<unsigned>(text.size()));
    gzclose(file);
    return bytes_of(path_);
  }

  void expect_refusal(const std::string& bytes, std::string_view cause) const {
    const std::string message = refusal_of([&] { read(bytes); });
    EXPECT_TRUE(message.starts_with(path_.string() + ": ")) << message;
    EXPECT_TRUE(mentions(message, cause));
  }

  ScratchFolder folder_;
  const std::filesystem::path path_ = folder_.path() / "map.osm";
  const std::string xml_ = bytes_of(case_file("restriction-via-way.osm"));
  const std::string pbf_ = bytes_of(case_file("restriction-via-way.osm.pbf"));
};

TEST_F(MapFile, EveryFormatGivesTheSamePlanWhateverItsName) {
  const StreetPlan plain = read(xml_);
  const std::string head = xml_.substr(0, 500);
  const std::string tail = xml_.substr(500);
  for (const std::string& bytes : {pbf_, gzipped(xml_), bzipped(xml_), gzipped(head) + gzipped(tail),
                                   bzipped(head) + bzipped(tail), "\xEF\xBB\xBF" + xml_, "\r\n " + xml_}) {
    const StreetPlan plan = read(bytes);
    ASSERT_EQ(plan.ways.size(), plain.ways.size());
    EXPECT_EQ(plan.ways.back().section, plain.ways.back().section);
    EXPECT_EQ(plan.nodes.back().at, plain.nodes.back().at);
    EXPECT_EQ(plan.restrictions.size(), 1U);
  }
}

TEST_F(MapFile, OneCutShortIsRefused) {
  for (const std::string& bytes : {xml_, pbf_, gzipped(xml_), bzipped(xml_)})
    expect_refusal(bytes.substr(0, bytes.size() - 20), "cut short");
}

TEST_F(MapFile, SomethingElseIsNamedForWhatItIs) {
  expect_refusal("", "empty");
  expect_refusal("<html><body>Too many requests</body></html>", "web page");
  expect_refusal("<?xml version='1.0'?><!DOCTYPE html PUBLIC 'a' 'b'><html/>", "web page");
  expect_refusal("<!doctype html>\n<html></html>", "web page");
  expect_refusal("{\"elements\": []}", "JSON");
  expect_refusal("PK\x03\x04", "zip");
  expect_refusal(gzipped(pbf_), "unpack it");
  expect_refusal("<osmChange/>", "changes");
  expect_refusal("You requested too many nodes", "neither OSM XML nor PBF");
  EXPECT_EQ(refusal_of([] { read_osm("absent.osm"); }), "absent.osm: there is no such file");
}

TEST_F(MapFile, AFaultIsGivenWithItsLine) {
  expect_refusal("<osm>\n\n<node id='1' lat='91' lon='0'/></osm>", "line 3: lat=\"91\"");
  expect_refusal("<osm>\n<node id='x'/></osm>", "line 2: id=\"x\" is not a number");
  expect_refusal("<osm>\n<way id='1'></node></osm>", "line 2: the XML is damaged");
}

TEST_F(MapFile, AFailedDownloadIsRefusedThoughPartOfItCame) {
  MapText map = MapText().nodes(1, {{0, 0}, {100, 0}}).way(1, {1, 2});
  expect_refusal(map.raw("<remark> runtime error: Query timed out </remark>").xml(), "Query timed out");
}

TEST_F(MapFile, OneWithoutUsableStreetsSaysWhatIsMissing) {
  expect_refusal("<osm/>", "no streets");
  expect_refusal(MapText().way(1, {1, 2}).xml(), "not their nodes");
  EXPECT_TRUE(mentions(refusal_of([&] {
                         read_osm_bytes(xml_, {.bbox = BoundingBox{47, 10, 48, 11}, .driving_side = {}});
                       }),
                       "longitude first"));
  EXPECT_TRUE(mentions(refusal_of([&] {
                         read_osm_bytes(xml_, {.bbox = BoundingBox{11, 47, 10, 48}, .driving_side = {}});
                       }),
                       "is not WEST"));
}

TEST_F(MapFile, OnePastALimitIsRefused) {
  std::string deep = "<osm>";
  for (int k = 0; k < 100; ++k) deep += "<a>";
  expect_refusal(deep, "nested over 64");
  expect_refusal("<!DOCTYPE osm [<!ENTITY a 'aa'>]><osm>&a;</osm>", "entities");
  expect_refusal("<osm a='" + std::string(5U << 20U, 'a'), "over 4 MB");
  expect_refusal(MapText()
                     .nodes(1, {{0, 0}, {100, 0}, {0, 600'000}, {100, 600'000}})
                     .way(1, {1, 2})
                     .way(2, {3, 4})
                     .xml(),
                 "--bbox");
  std::string bomb = gzipped("<osm>");
  const std::string blank = gzipped(std::string(1U << 20U, ' '));
  for (int k = 0; k < 1000; ++k) bomb += blank;
  expect_refusal(bomb, "over 200 times its size");
  read(pbf_);
  std::filesystem::resize_file(path_, 600'000'000);
  EXPECT_TRUE(mentions(refusal_of([&] { read_osm(path_); }), "over 500 MB"));
}

TEST(SlowRealMaps, EachGivesASoundPlanOnTheRightSide) {
  if (!std::filesystem::exists(shared_data("maps"))) GTEST_SKIP() << "needs " << shared_data("maps");
  for (const auto& entry : std::filesystem::directory_iterator(shared_data("maps"))) {
    const std::string name = entry.path().filename().string();
    const StreetPlan plan = read_osm(entry.path());
    EXPECT_EQ(fault_of_plan(plan), "") << name;
    EXPECT_EQ(warning_count(plan, "driving_side_from_tags"), 0U) << name;
  }
}

}  // namespace
}  // namespace boulevard::osm
