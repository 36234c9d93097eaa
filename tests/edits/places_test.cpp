#include "edits/edited_grid.hpp"

namespace boulevard {
namespace {

EditRecord closure_of(const Locator& where) {
  return with_edits({edit_on(EditKind::kClose, where)}).records[0];
}

std::string refusal_to_close(const Locator& where) {
  return refusal_of([&] { closure_of(where); });
}

TEST(EditPlace, IsABlockAStretchAStreetOrAWay) {
  EXPECT_NEAR(closure_of({.at = place(60, 12)}).length_m, 200, 0.1);
  EXPECT_NEAR(closure_of({.street = "High Road"}).length_m, 600, 0.1);
  EXPECT_EQ(closure_of({.way = 6}).streets, std::vector<std::string>{"East Street"});
  const EditRecord round_a_corner = closure_of({.from = place(150, 3), .to = place(203, 70)});
  EXPECT_NEAR(round_a_corner.length_m, 120, 0.1);
  EXPECT_EQ(round_a_corner.description, "Close 120 m of High Road and East Street to motor traffic");
}

TEST(EditPlace, ANameNarrowsAPoint) {
  EXPECT_EQ(closure_of({.at = place(10, 30)}).streets[0], "Middle Street");
  EXPECT_EQ(closure_of({.at = place(10, 30), .street = "High Road"}).streets[0], "High Road");
}

TEST(EditPlace, ANameNeedNotMatchInCaseAccentsOrPunctuation) {
  EXPECT_EQ(closure_of({.street = "rue de l'eglise"}).streets[0], "Rue de l’Église");
}

TEST(EditPlace, OneThatMatchesNothingSaysWhatIsNear) {
  EXPECT_EQ(refusal_to_close({.street = "Midle Street"}),
            "edit 1: no street is called \"Midle Street\"; did you mean \"Middle Street\"?");
  EXPECT_TRUE(mentions(refusal_to_close({.street = "Eglise"}), "Rue de l’Église"));
  EXPECT_TRUE(mentions(refusal_to_close({.at = place(100, 70)}), "\"High Road\", is 70 m away"));
  EXPECT_TRUE(mentions(refusal_to_close({.way = 99}), "way 99 is no street"));
  EXPECT_TRUE(mentions(refusal_to_close({.street = "High Road", .bearing_deg = 0}), "runs across"));
}

}  // namespace
}  // namespace boulevard
