#include "base/error.h"

#include <gtest/gtest.h>

#include <vector>

namespace specula {
namespace {

TEST(Describe, ShowsTheLineWithACaret) {
  EXPECT_EQ(describe({"hall.toml", 14, 8, "\tcolor = x\r"}, "not a colour"),
            "hall.toml:14:8: not a colour\n   color = x\n         ^");
  EXPECT_EQ(describe({"a.obj"}, "empty"), "a.obj: empty");
}

TEST(Describe, KeepsAFilesTextFromSteeringTheTerminal) {
  EXPECT_EQ(describe({"a", 1, 0, "\x1b[2J"}, "bad \x07"), "a:1: bad ?\n  ?[2J");
}

TEST(Suggestion, NamesTheNearestChoiceOrAllOfThem) {
  const std::vector<std::string> choices{"color", "scale", "position"};
  EXPECT_EQ(suggestion("Colour", choices), "; did you mean 'color'?");
  EXPECT_EQ(suggestion("sacle", choices), "; did you mean 'scale'?");
  EXPECT_EQ(suggestion("zzz", choices), "; the choices are color, scale, position");
}

}  // namespace
}  // namespace specula
