#include "cli/command.h"
#include "cli/file_names.h"
#include "cli/program_fixture.h"

namespace specula {
namespace {

using testing::ElementsAre;
using Arguments = Program;

TEST_F(Arguments, help_and_version_go_to_standard_output) {
  EXPECT_THAT(run({"--version"}).out, testing::MatchesRegex("specula [0-9]+\\.[0-9]+\\.[0-9]+\n"));
  const Outcome overview = run({"--help"});
  EXPECT_THAT(overview, is_done());
  for (const Command& command : all_commands()) {
    const std::string name(command.name);
    EXPECT_THAT(overview.out, HasSubstr("\n  specula " + name));
    const Outcome help = run({name, "--help"});
    EXPECT_THAT(help, is_done());
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  specula " + name));
    EXPECT_EQ(run({"help", name}).out, help.out);
    EXPECT_EQ(run({name, "red.toml", "-h"}).out, help.out);
  }
}

TEST_F(Arguments, the_help_the_man_page_and_the_manual_have_every_flag) {
  std::string man_page = run({"--man-page"}).out;
  std::erase(man_page, '\\');
  const std::string manual = read_file(SPECULA_SOURCE_DIR "/docs/commands.md");
  for (const Command& command : all_commands()) {
    const std::string help = run({std::string(command.name), "--help"}).out;
    for (const Argument& argument : command.arguments) {
      EXPECT_THAT(help, HasSubstr(argument.names));
      EXPECT_THAT(man_page, HasSubstr(argument.names));
      EXPECT_NE(manual.find(argument.names), std::string::npos) << "docs/commands.md lacks " << argument.names;
    }
  }
}

TEST_F(Arguments, the_examples_in_the_help_are_calls_that_parse) {
  for (const Command& command : all_commands()) {
    for (const std::string_view example : command.examples) {
      std::istringstream line{std::string(example.substr(example.find(' ')))};
      Words words(std::istream_iterator<std::string>(line), {});
      std::erase(words, "--watch");
      const ScratchFolder empty;
      EXPECT_THAT(run_specula(empty, words), testing::AnyOf(is_refused("No such file"), is_refused("cannot find")))
          << example;
    }
  }
}

TEST_F(Arguments, a_wrong_call_says_what_would_be_right) {
  expect_refusal({}, "Usage: specula COMMAND");
  expect_refusal({"rendr", "red.toml"}, "did you mean 'render'?");
  expect_refusal({"red.toml"}, "did you mean 'specula render red.toml'?");
  expect_refusal({"render"}, "INPUT is required");
  expect_refusal({"render", "red.toml", "--sampels", "4"}, "did you mean '--samples'?");
  expect_refusal({"render", "red.toml", "--size"}, "--size");
  expect_refusal({"render", "red.toml", "--effects", "trace"}, "did you mean 'traced'?");
  expect_refusal({"render", "room.toml", "--camera", "mian"}, "did you mean 'main'?");
  expect_refusal({"render", "red.toml", "-o", "red.gif"}, ".png, .jpg, .hdr or .exr");
  expect_refusal({"render", "red.toml", "-o", ""}, "the name is empty");
  expect_refusal({"render", "red.toml", "--allow", "nowhere"}, "no such folder");
  expect_refusal({"render", "red.toml", "--watch", "-o", "-"}, "--watch needs a file");
  expect_refusal({"render", "red.toml", "room.toml", "-o", "both.png"}, "must name a folder");
  expect_refusal({"render", "red.toml", "room.toml", "-o", "-"}, "must name a folder");
  expect_refusal({"check", "red.toml", "room.toml"}, "'room.toml' is one argument too many");
  expect_refusal({"diff", "a.png"}, "B is required");
  expect_refusal({"bake", "red.toml"}, "-o DIR is required");
  expect_refusal({"bake", "red.toml", "-o", "out", "--at", "-1,0,0", "--probe", "p"}, "not both");
}

TEST_F(Arguments, a_value_that_is_not_one_is_refused_before_anything_is_read) {
  const std::map<std::string, Words> bad_values{
      {"--size", {"0x0", "-4x4", "4x-4", "4x", "x4", "4x4x4", "4.5x4", "big", "", "99999999999999999999x1"}},
      {"--samples", {"0", "-1", "2.5", "4,4", "four"}},
      {"--threads", {"0", "-2"}},
      {"--region", {"0,0,4", "0,0,0,4", "-1,0,4,4", "0,0,4,4,", "0,0,4294967297,1"}},
  };
  for (const auto& [flag, values] : bad_values) {
    for (const std::string& value : values) expect_refusal({"render", "missing.toml", flag, value}, flag + " '");
  }
  for (const char* point : {"1,2", "1,2,nan", "1,2,inf", "1,5,2,5,3,5"}) {
    expect_refusal({"bake", "missing.toml", "-o", "out", "--at", point}, "three numbers");
  }
  expect_refusal({"diff", "a.png", "b.png", "--tolerance", "-1"}, "negative");
}

TEST_F(Arguments, flags_go_anywhere_and_the_last_of_a_kind_counts) {
  std::filesystem::rename(folder / "red.toml", folder / "-red.toml");
  ASSERT_THAT(
      run({"render", "--set", "sky.color=[0,1,0]", "--size=9x9", "--size", "5X3", "-oout.png", "--", "-red.toml"}),
      is_done());
  EXPECT_EQ(picture("out.png").width, 5);
  EXPECT_THAT(corner_of("out.png"), ElementsAre(0, 255, 0));
  ASSERT_THAT(run({"render", "--set", "image.size=[8,8]", "room.toml", "--size", "7"}), is_done());
  EXPECT_EQ(picture("room.render.png").height, 7);
}

TEST(FileNames, any_names_become_safe_and_distinct) {
  EXPECT_THAT(distinct_file_names(Words{"a/b", "a_b", "..", "", "Pot", "pot", "pot-2", "tab\t", "caf\u00e9 1.5"}),
              ElementsAre("a_b-2", "a_b", "_.", "_", "Pot", "pot-3", "pot-2", "tab_", "caf\u00e9 1.5"));
  const std::string stem(199, 'x');
  EXPECT_THAT(distinct_file_names(Words{stem + "\u00e9a", stem + "\u00e9b"}), ElementsAre(stem, stem + "-2"));
}

}  // namespace
}  // namespace specula
