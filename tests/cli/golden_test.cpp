// `specula diff` and `specula test`.

#include <nlohmann/json.hpp>

#include "cli/golden/markup.h"
#include "cli/program_fixture.h"

namespace specula {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;

class Diff : public Program {
 protected:
  Diff() { write_png("a.png", grey_bitmap(100, 100, 100)); }

  /// Compares a.png with a copy in which the top-left rectangle is brighter by some steps.
  Outcome against_patch(int width, int height, int steps, Words flags = {}) const {
    Bitmap changed = picture("a.png");
    for (int y = 0; y < height; ++y) std::fill_n(changed.at(0, y), width * 3, 100 + steps);
    write_png("b.png", changed);
    flags.insert(flags.begin(), {"diff", "a.png", "b.png"});
    return run(flags);
  }
};

TEST_F(Diff, the_status_follows_the_thresholds) {
  EXPECT_EQ(against_patch(100, 100, 2).status, 0);
  EXPECT_EQ(against_patch(100, 100, 2, {"--tolerance", "1"}).status, 1);
  EXPECT_EQ(against_patch(2, 1, 3).status, 0);
  EXPECT_EQ(against_patch(3, 1, 3).status, 1);
  EXPECT_EQ(against_patch(1, 1, 3, {"--max-pixels", "0"}).status, 1);
  EXPECT_EQ(against_patch(50, 2, 3, {"--max-pixels", "100"}).status, 0);
  EXPECT_EQ(against_patch(3, 3, 3, {"--max-pixels", "100"}).status, 1);
}

TEST_F(Diff, it_prints_its_figures_as_text_or_json) {
  // A mean squared error of 1 is 20 log10(255) decibels.
  EXPECT_EQ(against_patch(100, 1, 10).out,
            "different: largest error 10, mean error 0.1, 100 wrong pixels (1%, 2 allowed), PSNR 48.1 dB\n");
  const json figures = json::parse(against_patch(100, 1, 10, {"--json"}).out);
  EXPECT_EQ(figures["same"], false);
  EXPECT_EQ(figures["largest_error"], 10);
  EXPECT_EQ(figures["wrong_share"], 0.01);
  EXPECT_NEAR(figures["psnr"], 48.13, 0.01);
  EXPECT_TRUE(json::parse(against_patch(0, 0, 0, {"--json"}).out)["psnr"].is_null());
}

TEST_F(Diff, the_heat_map_shows_where_and_can_be_piped) {
  ASSERT_EQ(against_patch(4, 4, 50, {"-o", "heat.png"}).status, 1);
  const Bitmap heat = picture("heat.png");
  EXPECT_GT(heat.at(3, 3)[0], heat.at(3, 3)[2] + 100);
  EXPECT_EQ(heat.at(4, 4)[0], heat.at(4, 4)[2]);
  const Outcome piped = against_patch(4, 4, 50, {"-o", "-"});
  EXPECT_THAT(piped, EndsWithStatus(1, "PSNR"));
  EXPECT_TRUE(piped.out == bytes_of("heat.png"));
}

TEST_F(Diff, other_sizes_differ_and_a_bad_picture_is_an_error) {
  write_png("small.png", grey_bitmap(4, 3, 100));
  const Outcome outcome = run({"diff", "a.png", "small.png", "-o", "heat.png"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("100x100 and 4x3"));
  EXPECT_EQ(json::parse(run({"diff", "a.png", "small.png", "--json"}).out)["sizes"][1], json({4, 3}));
  folder.write("cut.png", bytes_of("a.png").substr(0, 50));
  expect_refusal({"diff", "a.png", "cut.png", "-o", "heat.png"}, "cut.png: ");
  expect_refusal({"diff", "missing.png", "cut.png"}, "missing.png: ");
}

class Goldens : public Program {
 protected:
  /// A grey scene in suite/, with a golden of that level if there is one.
  void add(const std::string& name, std::optional<int> golden_level) const {
    folder.write("suite/" + name + ".toml", sky_scene("#808080"));
    if (golden_level) write_png("suite/" + name + ".golden.png", grey_bitmap(16, 12, *golden_level));
  }

  /// What an XML parser finds in results.xml.
  std::string xpath(const std::string& query) const {
    const std::string command =
        "cd '" + folder.path().string() + "' && xmllint --xpath '" + query + "' results.xml >found";
    EXPECT_EQ(std::system(command.c_str()), 0) << bytes_of("results.xml");
    const std::string found = bytes_of("found");
    return found.substr(0, found.find_last_not_of('\n') + 1);
  }
};

TEST_F(Goldens, a_wrong_or_missing_golden_fails_and_nothing_is_written) {
  add("good", 129);
  EXPECT_THAT(run({"test", "suite"}), is_done());
  add("deep/er/wrong", 140);
  add("new", {});
  const auto before = contents();
  const Outcome outcome = run({"test", "suite", "suite/good.toml", "./suite/deep"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("failed  suite/deep/er/wrong.toml: largest error 12"));
  EXPECT_THAT(outcome.out, HasSubstr("suite/new.golden.png: it is missing"));
  EXPECT_THAT(outcome.out, testing::EndsWith("1 passed, 2 failed\n"));
  EXPECT_EQ(contents(), before);
  EXPECT_THAT(run({"test", "suite/deep", "--tolerance", "12"}), is_done());
}

TEST_F(Goldens, update_rewrites_only_what_fails) {
  add("near", 129);
  add("wrong", 140);
  add("new", {});
  add("corrupt", {});
  folder.write("suite/corrupt.golden.png", "not a picture");
  EXPECT_THAT(run({"test", "suite"}), is_refused("corrupt.golden.png: "));
  EXPECT_THAT(run({"test", "suite", "--update"}).out, HasSubstr("1 passed, 0 failed, 3 updated"));
  EXPECT_EQ(corner_of("suite/near.golden.png")[0], 129);
  for (const std::string name : {"wrong", "new", "corrupt"})
    EXPECT_EQ(corner_of("suite/" + name + ".golden.png")[0], 128);
  EXPECT_THAT(run({"test", "suite"}), is_done());
}

TEST_F(Goldens, out_keeps_each_failures_pictures_apart) {
  add("good", 128);
  add("a/same", 10);
  add("b/same", 20);
  ASSERT_EQ(run({"test", "suite", "--out", "out"}).status, 1);
  EXPECT_EQ(corner_of("out/same.expected.png")[0], 10);
  EXPECT_EQ(corner_of("out/same-2.expected.png")[0], 20);
  EXPECT_EQ(corner_of("out/same-2.actual.png")[0], 128);
  EXPECT_EQ(corner_of("out/same-2.heat.png")[0], 255);
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "out"), {}), 6);
}

TEST_F(Goldens, a_broken_scene_stops_no_other_and_keeps_its_golden) {
  add("a", 10);
  add("z", {});
  folder.write("suite/a.toml", "[sky]\ncolour = 1\n");
  ASSERT_EQ(mkfifo((folder / "suite/pipe.toml").c_str(), DEFFILEMODE), 0);
  const Outcome outcome = run({"test", "suite", "nowhere", "--update"});
  EXPECT_THAT(outcome, is_refused("suite/a.toml:2:1: "));
  EXPECT_THAT(outcome.out, HasSubstr("1 updated, 3 with an error"));
  EXPECT_EQ(corner_of("suite/a.golden.png")[0], 10);
}

TEST_F(Goldens, finding_no_scenes_fails) {
  folder.write("suite/notes.txt", "");
  expect_refusal({"test", "suite"}, "found no scenes");
}

TEST_F(Goldens, only_what_is_plainly_no_scene_is_passed_over) {
  add("good", 128);
  folder.write("suite/Cargo.toml", "[package]\nname = 'game'\n");
  folder.write("suite/.git/config.toml", "[");
  fs::create_directory_symlink(".", folder / "suite/loop");
  EXPECT_THAT(run({"test", "suite"}), EndsWithStatus(0, "Cargo.toml: skipped"));
  EXPECT_THAT(run({"test", "suite/Cargo.toml"}), is_refused("Cargo.toml:1"));
  folder.write("suite/Cargo.toml", "[objects.ship]\n");
  EXPECT_THAT(run({"test", "suite"}), is_refused("Cargo.toml:1"));
}

TEST_F(Goldens, a_probe_that_asks_is_compared_as_bake_writes_it) {
  folder.write("room.toml", std::string(kRoomScene) + "probe.p = { position = [0, 1, 1], size = 16, golden = true }\n" +
                                "probe.quiet = { position = [0, 2, 1], size = 16 }\n");
  EXPECT_THAT(run({"test", "room.toml", "--update"}).out, HasSubstr("2 updated"));
  ASSERT_THAT(run({"bake", "room.toml", "-o", "baked", "--probe", "p", "--layout", "strip"}), is_done());
  EXPECT_THAT(run({"diff", "room.p.golden.png", "baked/cubemap.png"}), is_done());
  const Outcome moved = run({"test", "room.toml", "--set", "probe.p.position=[1,1,0]"});
  EXPECT_EQ(moved.status, 1);
  EXPECT_THAT(moved.out, HasSubstr("passed  room.toml\nfailed  room.toml, probe p"));
}

TEST_F(Goldens, reports_are_checked_first_and_replace_no_input) {
  add("good", 128);
  expect_refusal({"test", "suite", "--report", "suite"}, "it is a folder");
  expect_refusal({"test", "suite", "--junit", "suite/good.toml"}, "this run reads it");
  expect_refusal({"test", "suite", "--junit", "suite/good.golden.png"}, "this run reads it");
  expect_refusal({"test", "suite", "--junit", "r", "--report", "r"}, "the same file");
}

TEST_F(Goldens, names_and_messages_stay_text_in_both_reports) {
  add("a good one", 128);
  add("b <b>&'\"\x01\xFF]]>", 10);
  folder.write("suite/c.toml", "\"</pre><script>\" = 1\n");
  ASSERT_EQ(run({"test", "suite", "--junit", "results.xml", "--report", "report.html"}).status, 2);
  EXPECT_EQ(xpath("concat(//testsuite/@tests, //testsuite/@failures, //testsuite/@errors)"), "311");
  EXPECT_EQ(xpath("string(//testcase[failure]/@name)"), "suite/b <b>&'\"\uFFFD\uFFFD]]>.toml");
  EXPECT_THAT(xpath("string(//error)"), HasSubstr("</pre><script>"));

  const std::string page = bytes_of("report.html");
  EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("b <b>"), HasSubstr("</pre><script>"), HasSubstr("\xFF"))));
  EXPECT_LT(page.find("suite/c.toml"), page.find("suite/b "));
  EXPECT_LT(page.find("suite/b "), page.find("suite/a good one"));
  EXPECT_THAT(run({"test", "suite", "--junit", "-"}).out, testing::StartsWith("<?xml"));
}

TEST(Markup, base64_gives_the_examples_of_rfc_4648) {
  const auto encoded = [](std::string_view text) { return base64(Bytes(text.begin(), text.end())); };
  EXPECT_THAT((Words{encoded(""), encoded("f"), encoded("fo"), encoded("foo"), encoded("foobar")}),
              ElementsAre("", "Zg==", "Zm8=", "Zm9v", "Zm9vYmFy"));
}

}  // namespace
}  // namespace specula
