#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"
#include "io/files/input_file.hpp"
#include "io/text/csv_reader.hpp"
#include "io/text/csv_writer.hpp"
#include "io/text/json_writer.hpp"
#include "support/messages.hpp"
#include "support/scratch_folder.hpp"

namespace boulevard {
namespace {

std::string decimal_text(double value, int decimals) {
  std::string text;
  append_decimal(text, value, decimals);
  return text;
}

TEST(Decimal, IsShortAndRight) {
  EXPECT_EQ(decimal_text(28800, 1), "28800");
  EXPECT_EQ(decimal_text(-0.0004, 3), "0");
  EXPECT_EQ(decimal_text(-0.05, 3), "-0.05");
  EXPECT_EQ(decimal_text(9.9996, 3), "10");
  Random random(1, 1, purpose("decimals"));
  for (int k = 0; k < 5000; ++k) {
    const int decimals = k % 8;
    const double value = random.between(-200, 200) * std::pow(10.0, k % 7 - 4);
    EXPECT_NEAR(std::stod(decimal_text(value, decimals)), value, 0.5001 * std::pow(10.0, -decimals));
  }
}

TEST(CsvCell, CannotBecomeAFormula) {
  EXPECT_EQ(csv_cell("=1+1"), "'=1+1");
  EXPECT_EQ(csv_cell("+1"), "'+1");
  EXPECT_EQ(csv_cell("-2+3"), "'-2+3");
  EXPECT_EQ(csv_cell("@SUM(A1)"), "'@SUM(A1)");
  EXPECT_EQ(csv_cell("\t=1"), "\"'\t'=1\"");
  EXPECT_EQ(csv_cell("a;=1"), "\"a;'=1\"");
  EXPECT_EQ(csv_cell("-12"), "-12");
  EXPECT_EQ(csv_cell("a-1"), "a-1");
}

TEST(CsvCell, ReadsBackAsItWas) {
  for (const std::string text : {"plain", "a,b", "say \"hi\"", "two\nlines", "caf\u00E9; bar"}) {
    const std::string row = csv_cell(text) + ",end\n";
    CsvReader reader(row, ',');
    ASSERT_TRUE(reader.next());
    EXPECT_EQ(reader.cells(), (std::vector<std::string>{text, "end"}));
  }
}

TEST(Json, StaysValidWhateverANameHolds) {
  std::string text;
  JsonWriter json(text, 0);
  json.object().key("a\"b").text("x\\\n\x01\u00E9\xFF").key("mean").decimal(NAN, 1);
  json.key("list").array().integer(-1).object().end().end().end();
  EXPECT_EQ(text, "{\"a\\\"b\":\"x\\\\\\n\\u0001\u00E9\uFFFD\",\"mean\":null,\"list\":[-1,{}]}\n");
}

TEST(OutputFile, LeavesTheOldFileUntilItIsWhole) {
  const ScratchFolder folder;
  const auto path = folder.write("result.csv", "old");
  {
    OutputFile abandoned(path);
    abandoned.text().assign(1'000'000, 'x');
    abandoned.spill();
    EXPECT_EQ(folder.read("result.csv"), "old");
  }
  EXPECT_EQ(folder.list(), std::set<std::string>{"result.csv"});
  write_file(path, "new");
  EXPECT_EQ(folder.read("result.csv"), "new");
}

TEST(OutputFile, WritesThroughALink) {
  const ScratchFolder folder;
  create_symlink(folder.write("real", "old"), folder.path() / "link");
  write_file(folder.path() / "link", "new");
  EXPECT_EQ(folder.read("real"), "new");
}

TEST(InputFile, HasThePublishedSha256) {
  const ScratchFolder folder;
  EXPECT_EQ(digest_of_text("abc"), "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  EXPECT_EQ(digest_of_file(folder.write("million", std::string(1'000'000, 'a'))),
            "sha256:cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(InputFile, RefusesWhatIsMissingOrTooLarge) {
  const ScratchFolder folder;
  EXPECT_TRUE(mentions(refusal_of([&] { read_file(folder.path() / "gone.csv", 1); }),
                       "gone.csv: cannot be read: No such file"));
  EXPECT_TRUE(mentions(refusal_of([&] { read_file(folder.path(), 1); }), "Is a directory"));
  EXPECT_TRUE(mentions(refusal_of([&] { read_file(folder.write("big", std::string(1'000'001, 'a')), 1); }),
                       "limit of 1 MB"));
}

}  // namespace
}  // namespace boulevard
