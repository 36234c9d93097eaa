#include "edits/edited_grid.hpp"
#include "io/scenario/save_edits.hpp"
#include "io/scenario/scenario_file.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard {
namespace {

class EditFiles : public testing::Test {
 protected:
  std::vector<Edit> read(const std::string& edits) const {
    return read_scenario(folder.write("s.toml", "map = \"town:1\"\n" + edits)).run.edits;
  }
  std::string refusal(const std::string& keys) const {
    return refusal_of([&] { read("[[edit]]\n" + keys); });
  }
  EditSaver saver() const {
    folder.write("maps/city.osm", "");
    return EditSaver(read_scenario(folder.write("work/mine.toml", kMine)));
  }

  static constexpr const char* kMine = "# My notes\nmap = \"../maps/city.osm\"\nseed = 4\n";
  ScratchFolder folder;
};

std::string text_of_edits(const std::vector<Edit>& edits) {
  std::string text;
  for (const Edit& edit : edits) text += to_toml(edit);
  return text;
}

TEST_F(EditFiles, EveryKindReadsBackAsItWasWritten) {
  std::vector<Edit> edits = an_edit_of_each_kind();
  edits.back().name = "A \"new\" \\ cut\n[[edit]]";
  edits.front().start_s = 100'000.5;
  const std::string text = text_of_edits(edits);
  EXPECT_EQ(text_of_edits(read(text)), text);
}

TEST_F(EditFiles, ValuesMayBeSpeltAsPeopleDo) {
  const std::vector<Edit> edits = read(
      "[[Edit]]\nKind = \"Speed limit\"\nstreet = \"A\"\nspeed-kmh = \"20 mph\"\ndirection = \"Northbound\"\n"
      "[[edit]]\nkind = \"close\"\nat = \"7.4, 43.7\"\nexcept = \"buses\"\nstart = 08:30:00\n");
  EXPECT_NEAR(edits.at(0).speed_kmh.value(), 32.2, 0.05);
  EXPECT_EQ(edits.at(0).place.bearing_deg, 0);
  EXPECT_TRUE(edits.at(1).except_buses);
  EXPECT_EQ(edits.at(1).start_s, 8.5 * 3600);
}

TEST_F(EditFiles, ExtendsAddsToTheEditsOfItsBase) {
  folder.write("base.toml", "[[edit]]\nkind = \"close\"\nstreet = \"A\"\n");
  const std::vector<Edit> edits =
      read("extends = \"base.toml\"\n[[edit]]\nkind = \"bus_lane\"\nstreet = \"B\"\n");
  ASSERT_EQ(edits.size(), 2U);
  EXPECT_TRUE(edits[0].source.ends_with("base.toml:1"));
  EXPECT_EQ(edits[1].kind, EditKind::kBusLane);
}

TEST_F(EditFiles, AMistakeNamesItsLineAndItsCause) {
  EXPECT_TRUE(mentions(refusal("kind = \"clsoe\"\n"), "s.toml:3:"));
  EXPECT_TRUE(mentions(refusal("street = \"A\"\n"), "s.toml:2: this edit has no \"kind\""));
  EXPECT_TRUE(mentions(refusal("kind = \"close\"\n"), "close needs a place"));
  EXPECT_TRUE(mentions(refusal("kind = \"close\"\nway = 1\nwidth_m = 3\n"), "does not take \"width_m\""));
  EXPECT_TRUE(mentions(refusal("kind = \"speed_limit\"\nway = 1\nspeed_kmh = 900\n"), "from 5 to 150"));
  EXPECT_TRUE(mentions(refusal("kind = \"close\"\nway = 1\nstart = \"22:00\"\nend = \"06:00\"\n"),
                       "hours run past 24"));
}

TEST_F(EditFiles, SavingWritesTheWholeScenarioBesideItsOwnFile) {
  const std::filesystem::path path = saver().save("quiet streets", an_edit_of_each_kind());
  EXPECT_EQ(path, folder.path() / "work/quiet streets.toml");
  const Scenario saved = read_scenario(path);
  EXPECT_EQ(saved.run.seed, 4U);
  EXPECT_TRUE(equivalent(saved.map.file, folder.path() / "maps/city.osm"));
  EXPECT_EQ(text_of_edits(saved.run.edits), text_of_edits(an_edit_of_each_kind()));
  EXPECT_FALSE(was_written_by_a_run(path));
}

TEST_F(EditFiles, SavingReplacesOnlyWhatItWroteAndNobodyHasChanged) {
  EditSaver each = saver();
  EXPECT_TRUE(mentions(refusal_of([&] { each.save("mine", {}); }), "would be lost"));
  EXPECT_EQ(folder.read("work/mine.toml"), kMine);
  each.save("new", {});
  EXPECT_EQ(read_scenario(each.save("new.toml", an_edit_of_each_kind())).run.edits.size(), 14U);
  const std::string annotated = folder.read("work/new.toml") + "# Ask the council\n";
  folder.write("work/new.toml", annotated);
  EXPECT_TRUE(mentions(refusal_of([&] { each.save("new", {}); }), "would be lost"));
  EXPECT_EQ(folder.read("work/new.toml"), annotated);
}

TEST_F(EditFiles, SavingStaysInItsFolder) {
  EditSaver each = saver();
  for (const std::string& name :
       std::vector<std::string>{"../up", (folder.path() / "top").string(), "a/b", "", ".hidden", "run.sh"})
    EXPECT_TRUE(mentions(refusal_of([&] { each.save(name, {}); }), "only letters")) << name;
  std::filesystem::create_symlink(folder.path() / "elsewhere.toml", folder.path() / "work/link.toml");
  EXPECT_TRUE(mentions(refusal_of([&] { each.save("link", {}); }), "would be lost"));
  EXPECT_EQ(folder.list(), (std::set<std::string>{"maps", "work"}));
}

TEST_F(EditFiles, APublishedScenarioNamesNoFolder) {
  EXPECT_TRUE(mentions(saver().text_to_publish(), "\nmap = \"city.osm\"\n"));
}

}  // namespace
}  // namespace boulevard
