// What reaches the disk, and when.

#include <linux/securebits.h>
#include <sys/prctl.h>

#include "base/output_files.h"
#include "cli/program_fixture.h"

namespace specula {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::StartsWith;

/// A `prepare` under which permissions bind root too.
void without_privileges() {
  if (geteuid() == 0) prctl(PR_SET_SECUREBITS, SECBIT_NOROOT);
}

void into_a_closed_pipe() {
  int ends[2] = {};
  if (pipe(ends) == 0 && close(ends[0]) == 0) dup2(ends[1], STDOUT_FILENO);
}

void into_a_full_device() { dup2(open("/dev/full", O_WRONLY), STDOUT_FILENO); }

using Output = Program;

TEST_F(Output, missing_folders_are_made) {
  ASSERT_THAT(run({"render", "red.toml", "-o", "a/b/c/red.png", "--stats", "a/d/stats.json"}), is_done());
  EXPECT_THAT(corner_of("a/b/c/red.png"), ElementsAre(255, 0, 0));
  EXPECT_EQ(contents().size(), 2 + 4 + 2);
}

TEST_F(Output, what_cannot_be_written_is_found_before_the_render) {
  fs::create_directory(folder / "taken.png");
  fs::create_directory(folder / "locked");
  fs::permissions(folder / "locked", fs::perms{0555});
  fs::permissions(folder.write("kept.png", "old"), fs::perms{0444});
  fs::create_symlink("loop.png", folder / "loop.png");
  const std::map<Words, std::string> cases{
      {{"-o", "taken.png"}, "taken.png: cannot write it: it is a folder"},
      {{"-o", "red.toml/a.png"}, "a file is in the way"},
      {{"-o", "locked/a.png"}, "Permission denied"},
      {{"-o", "locked/new/a.png"}, "Permission denied"},
      {{"-o", "kept.png"}, "Permission denied"},
      {{"-o", "loop.png"}, "symbolic links"},
      {{"-o", "new/" + std::string(300, 'x') + ".png"}, "too long"},
      {{"-o", "new/a.png", "--views", "locked"}, "locked: cannot write it"},
      {{"--views", "red.toml"}, "a file is in the way"},
      {{"--stats", "locked/stats.json"}, "Permission denied"},
      {{"-o", "new/a.png", "--stats", "./new/a.png"}, "two outputs"},
      {{"-o", "-", "--stats", "/dev/stdout"}, "two outputs"},
  };
  for (const auto& [flags, message] : cases) {
    Words words = flags;
    words.insert(words.begin(), {"render", "room.toml"});
    expect_refusal(endless(words), message, without_privileges);
  }
}

TEST_F(Output, a_file_that_the_run_reads_is_never_overwritten) {
  write_textured_obj("crate", "crate.png");
  write_png("crate.png", grey_bitmap(2, 2, 99));
  fs::create_symlink("crate.png", folder / "soft.png");
  fs::create_hard_link(folder / "crate.png", folder / "hard.png");
  fs::create_directory_symlink(".", folder / "here");
  for (const char* name : {"crate.png", "soft.png", "hard.png", "here/crate.png", "new/../crate.png"}) {
    expect_refusal(endless({"render", "crate.obj", "-o", name}), "this run reads it");
  }
  expect_refusal(endless({"render", "crate.obj", "--stats", "crate.mtl"}), "this run reads it");
  expect_refusal({"diff", "crate.png", "hard.png", "-o", "soft.png"}, "this run reads it");
}

TEST_F(Output, one_inputs_picture_never_replaces_anothers_texture) {
  write_textured_obj("crate", "red.render.png");
  write_png("red.render.png", grey_bitmap(2, 2, 99));
  for (const Words& words : {Words{"render", "red.toml", "crate.obj", "--size", "8"},
                             Words{"render", "crate.obj", "red.toml", "--size", "8"}}) {
    EXPECT_THAT(run(words), is_refused("red.render.png: cannot write it: this run reads it"));
    EXPECT_THAT(corner_of("red.render.png"), ElementsAre(99, 99, 99));
    EXPECT_TRUE(fs::remove(folder / "crate.render.png"));
  }
}

TEST_F(Output, links_are_written_through_and_permissions_kept) {
  fs::permissions(folder.write("store/old.png", "old"), fs::perms{0604});
  fs::create_symlink("store/old.png", folder / "link.png");
  fs::create_symlink("store/new.png", folder / "dangling.png");
  for (const char* name : {"link.png", "dangling.png"}) {
    ASSERT_THAT(run({"render", "red.toml", "-o", name}, [] { umask(027); }), is_done());
    EXPECT_TRUE(fs::is_symlink(folder / name));
    EXPECT_THAT(corner_of(name), ElementsAre(255, 0, 0));
  }
  EXPECT_EQ(fs::status(folder / "store/old.png").permissions(), fs::perms{0604});
  EXPECT_EQ(fs::status(folder / "store/new.png").permissions(), fs::perms{0640});
}

TEST_F(Output, standard_output_devices_and_pipes_are_written_to_and_not_replaced) {
  ASSERT_THAT(run({"render", "red.toml", "-o", "a.png"}), is_done());
  EXPECT_EQ(run({"render", "red.toml", "-o", "-"}).out, bytes_of("a.png"));
  EXPECT_EQ(run({"render", "red.toml", "-o", "/dev/stdout"}).out, bytes_of("a.png"));

  ASSERT_EQ(mkfifo((folder / "pipe").c_str(), DEFFILEMODE), 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_THAT(run({"render", "red.toml", "-o", "pipe"}), is_done());
  std::string piped(4096, ' ');
  piped.resize(read(reader, piped.data(), piped.size()));
  close(reader);
  EXPECT_EQ(piped, bytes_of("a.png"));
  // Had a pipe been replaced, so would the machine's own devices be.
  ASSERT_TRUE(fs::is_fifo(folder / "pipe"));
  EXPECT_THAT(run({"render", "red.toml", "-o", "/dev/null", "--stats", "/dev/null"}), is_done());
  expect_refusal({"render", "red.toml", "-o", "/dev/full"}, "No space left");
}

TEST_F(Output, a_failed_write_leaves_the_old_files_and_no_new_ones) {
  folder.write("old.png", "old");
  expect_refusal({"render", "room.toml", "-o", "old.png"}, "old.png: cannot write it: File too large",
                 limited(RLIMIT_FSIZE, 1000));
  expect_refusal({"render", "room.toml", "-o", "new/er/a.png", "--stats", "new/stats.json"}, "File too large",
                 limited(RLIMIT_FSIZE, 1000));
  expect_refusal({"render", "room.toml", "-o", "-", "--views", "views"},
                 "standard output: cannot write it: Broken pipe", into_a_closed_pipe);
}

TEST_F(Output, a_result_that_cannot_be_printed_is_a_failure) {
  write_png("a.png", grey_bitmap(2, 2, 0));
  for (const Words& words : {Words{"--help"}, Words{"--version"}, Words{"check", "red.toml"},
                             Words{"diff", "a.png", "a.png"}, Words{"test", "red.toml"}}) {
    expect_refusal(words, "standard output: cannot write it: No space left", into_a_full_device);
    expect_refusal(words, "Broken pipe", into_a_closed_pipe);
  }
}

TEST_F(Output, a_signal_leaves_nothing_behind) {
  folder.write("red.render.png", "old");
  folder.write("endless.toml", "image = { size = [16384, 16384], samples = 256, shade_every_sample = true }" +
                                   std::string(kRoomScene.substr(kRoomScene.find("\nsky"))));
  const auto before = contents();
  for (const int number : {SIGINT, SIGTERM}) {
    // The first picture lies in a hidden file by the time that the second's folder of views is made.
    RunningProgram program(folder.path(), {"render", "red.toml", "endless.toml", "--views", "views"});
    ASSERT_TRUE(eventually([&] { return has("views/endless"); })) << program.err();
    EXPECT_GT(contents().size(), before.size() + 3);
    kill(program.id(), number);
    EXPECT_THAT(program.finish(), EndsWithStatus(128 + number, "interrupted"));
    EXPECT_EQ(contents(), before);
  }
}

TEST_F(Output, a_set_that_fails_halfway_is_taken_back) {
  folder.write("a", "old");
  auto expected = contents();
  {
    OutputLedger ledger;
    OutputFiles files(ledger);
    for (const char* name : {"a", "new/b", "c"}) files.write(folder / name, "new");
    fs::create_directory(folder / "c");
    EXPECT_THROW(files.commit(), Error);
  }
  expected["c"] = "";
  EXPECT_EQ(contents(), expected);
}

class Watch : public Program {
 protected:
  /// Waits until the program has come to rest once more.
  bool next_round(const RunningProgram& program) {
    return eventually([&] {
      const std::size_t found = program.err().find("watching", seen_);
      if (found != std::string::npos) seen_ = found + 1;
      return found != std::string::npos;
    });
  }

  bool turns(const std::vector<int>& color) const {
    return eventually([&] { return has("out.png") && corner_of("out.png") == color; });
  }

  /// As many editors do.
  void save_by_rename(const std::string& file, const std::string& text) const {
    fs::rename(folder.write("saving", text), folder / file);
  }

 private:
  std::size_t seen_ = 0;
};

TEST_F(Watch, it_follows_every_kind_of_save_and_survives_a_broken_one) {
  RunningProgram program(folder.path(), {"render", "red.toml", "-o", "out.png", "--watch"});
  ASSERT_TRUE(next_round(program));
  save_by_rename("red.toml", "[sky\n");
  ASSERT_TRUE(next_round(program));
  EXPECT_THAT(program.err(), HasSubstr("red.toml:1:"));
  EXPECT_THAT(corner_of("out.png"), ElementsAre(255, 0, 0));

  folder.write("red.toml", sky_scene("#00ff00"));
  ASSERT_TRUE(turns({0, 255, 0}));
  fs::remove(folder / "red.toml");
  ASSERT_TRUE(eventually([&] { return program.err().find("No such file") != std::string::npos; }));
  save_by_rename("red.toml", sky_scene("#0000ff"));
  ASSERT_TRUE(turns({0, 0, 255}));
  kill(program.id(), SIGINT);
  EXPECT_EQ(program.finish().status, 128 + SIGINT);
}

TEST_F(Watch, it_follows_a_file_that_the_scene_uses_even_while_it_is_missing) {
  folder.write("sky.toml", "image.size = [8, 8]\nsky.image = 'later/sky.png'\n");
  const RunningProgram program(folder.path(), {"render", "sky.toml", "-o", "out.png", "--watch"});
  ASSERT_TRUE(next_round(program));
  for (const int level : {50, 150}) {
    write_png("later/sky.png", grey_bitmap(8, 4, level));
    ASSERT_TRUE(turns({level, level, level})) << program.err();
  }
}

TEST_F(Watch, it_reads_a_changed_texture_again) {
  folder.write("card.toml", R"(
    image.size = [8, 8]
    camera.main = { position = [0, 0, 1], look_at = [0, 0, 0] }
    material.card = { type = "unlit", texture = "card.png" }
    object.card = { shape = "quad", material = "card" })");
  write_png("card.png", grey_bitmap(4, 4, 20));
  const RunningProgram program(folder.path(), {"render", "card.toml", "-o", "out.png", "--watch"});
  for (const int level : {20, 50, 150}) {
    write_png("card.png", grey_bitmap(4, 4, level));
    ASSERT_TRUE(turns({level, level, level})) << program.err();
  }
}

TEST_F(Watch, a_change_during_a_render_is_not_missed) {
  folder.write("sky.toml", "image.size = [8, 8]\nsky.image = 'sky.png'\n");
  write_png("sky.png", grey_bitmap(8, 4, 50));
  // The first round cannot end until this pipe is opened.
  ASSERT_EQ(mkfifo((folder / "stats").c_str(), DEFFILEMODE), 0);
  const RunningProgram program(folder.path(), {"render", "sky.toml", "-o", "out.png", "--watch", "--stats", "stats"});
  ASSERT_TRUE(turns({50, 50, 50}));
  write_png("sky.png", grey_bitmap(8, 4, 150));
  EXPECT_THAT(bytes_of("stats"), StartsWith("{"));
  EXPECT_TRUE(turns({150, 150, 150})) << program.err();
}

}  // namespace
}  // namespace specula
