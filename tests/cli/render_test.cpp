#include <pty.h>
#include <nlohmann/json.hpp>

#include <numeric>

#include "cli/program_fixture.h"

namespace specula {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using Render = Program;

TEST_F(Render, the_default_output_is_named_after_the_input_in_the_current_folder) {
  folder.write("deep/down/teal.toml", sky_scene("#108090"));
  const Outcome outcome = run({"render", "deep/down/teal.toml"});
  ASSERT_THAT(outcome, EndsWithStatus(0, "teal.render.png"));
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(corner_of("teal.render.png"), ElementsAre(0x10, 0x80, 0x90));
  EXPECT_EQ(picture("teal.render.png").width, 16);
}

TEST_F(Render, the_extension_picks_the_format_and_only_8_bit_files_are_exposed) {
  const std::map<std::string, std::string> signatures{
      {"a.png", "\x89PNG"}, {"a.JPG", "\xFF\xD8"}, {"a.hdr", "#?RADIANCE"}, {"a.exr", "v/1\x01"}};
  for (const auto& [file, signature] : signatures) {
    ASSERT_THAT(run({"render", "red.toml", "-o", file, "--set", "sky.color=8", "--set", "image.exposure=-4"}),
                is_done());
    EXPECT_THAT(bytes_of(file), testing::StartsWith(signature));
  }
  EXPECT_THAT(corner_of("a.png"), ElementsAre(188, 188, 188));
  EXPECT_NEAR(picture<Image>("a.hdr").values[0], 8, 0.04);
  EXPECT_EQ(picture<Image>("a.exr").values[0], 8);
}

TEST_F(Render, a_format_without_alpha_warns_and_shows_the_sky) {
  const auto render_to = [&](const char* file) {
    return run({"render", "red.toml", "--set", "image.transparent=true", "-o", file});
  };
  EXPECT_THAT(render_to("a.png").err, Not(HasSubstr("warning")));
  EXPECT_EQ(corner_of("a.png").at(3), 0);
  EXPECT_THAT(render_to("a.exr").err, Not(HasSubstr("warning")));
  EXPECT_EQ(picture<Image>("a.exr").channels, 4);
  EXPECT_THAT(render_to("a.jpg"), EndsWithStatus(0, "a.jpg: warning: this format has no alpha"));
  EXPECT_GT(corner_of("a.jpg").at(0), 250);
  EXPECT_THAT(render_to("a.hdr"), EndsWithStatus(0, "no alpha"));
  expect_refusal({"render", "red.toml", "--set", "image.transparent=true", "-o", "b.jpg", "--strict"}, "no alpha");
}

TEST_F(Render, samples_and_effects_stand_in_for_the_scenes) {
  const auto png = [&](const char* flag, const char* value) {
    return run({"render", "room.toml", "-o", "-", flag, value}).out;
  };
  const std::string plain = png("--effects", "raster");
  EXPECT_TRUE(png("--samples", "1") == png("--set", "image.samples=1"));
  EXPECT_FALSE(png("--samples", "1") == plain);
  EXPECT_TRUE(png("--effects", "traced") == png("--set", "image.effects=traced"));
  EXPECT_FALSE(png("--effects", "traced") == plain);
}

TEST_F(Render, every_thread_count_gives_the_same_bytes) {
  for (const std::string file : {"a.png", "a.exr", "a.jpg"}) {
    for (const std::string threads : {"1", "2", "7"}) {
      ASSERT_THAT(run({"render", "room.toml", "--size", "400x300", "--threads", threads, "-o", threads + file}),
                  is_done());
      EXPECT_TRUE(bytes_of(threads + file) == bytes_of('1' + file)) << threads << " threads, " << file;
    }
  }
}

TEST_F(Render, a_region_has_the_whole_pictures_pixels) {
  ASSERT_THAT(run({"render", "room.toml", "-o", "whole.png"}), is_done());
  ASSERT_THAT(run({"render", "room.toml", "-o", "part.png", "--region", "67,31,83,45"}), is_done());
  const Bitmap whole = picture("whole.png");
  Bitmap crop(83, 45, 3);
  for (int y = 0; y < crop.height; ++y) std::copy_n(whole.at(67, 31 + y), crop.width * 3, crop.at(0, y));
  EXPECT_TRUE(picture("part.png") == crop);
  expect_refusal({"render", "room.toml", "--region", "67,31,84,45"}, "outside the 150x100 picture");
}

TEST_F(Render, a_mirrors_matrices_put_its_corners_on_its_pictures) {
  ASSERT_THAT(run({"render", "room.toml", "--views", "views"}), is_done());
  EXPECT_GT(picture("views/mirror-mirror.png").width, 0);
  EXPECT_TRUE(has("views/glass-buffer.png"));
  const json view = json::parse(bytes_of("views/mirror-mirror.json"));
  using Vector = std::vector<double>;
  EXPECT_THAT(view["eye"].get<Vector>(), testing::Pointwise(testing::DoubleNear(1e-5), {0.5, 1.5, -6.0}));

  const auto times = [](const json& rows, const Vector& column) {
    Vector result;
    for (const Vector& row : rows.get<std::vector<Vector>>()) {
      result.push_back(std::inner_product(row.begin(), row.end(), column.begin(), 0.0));
    }
    return result;
  };
  // The reflected eye looks along +Z, so -X is on its right.
  const Vector top_right = times(view["projection"], times(view["view"], {-1.5, 2, -1, 1}));
  EXPECT_NEAR(top_right[0] / top_right[3], 1, 1e-4);
  EXPECT_NEAR(top_right[1] / top_right[3], 1, 1e-4);
  EXPECT_NEAR(top_right[2] / top_right[3], -1, 1e-2);
}

TEST_F(Render, views_stay_in_their_folder_and_apart_whatever_their_names) {
  folder.write("odd.toml", sky_scene("#808080") + R"(
[material.m]
type = "mirror"
[object]
"x/../../y" = { shape = "quad", material = "m", position = [-1, 0, 0] }
"x_.._.._y" = { shape = "quad", material = "m", position = [1, 0, 0] }
)");
  ASSERT_THAT(run({"render", "odd.toml", "--views", "views"}), is_done());
  EXPECT_TRUE(has("views/mirror-x_.._.._y.png") && has("views/mirror-x_.._.._y-2.png"));
  EXPECT_EQ(contents().size(), 3 + 1 + 1 + 4);
}

TEST_F(Render, several_inputs_keep_every_picture_and_a_broken_one_stops_none) {
  folder.write("other/red.toml", sky_scene("#800000"));
  folder.write("broken.toml", "[sky\n");
  EXPECT_THAT(run({"render", "red.toml", "broken.toml", "other/red.toml", "-o", "out"}), is_refused("broken.toml:1:"));
  EXPECT_THAT(corner_of("out/red.render.png"), ElementsAre(255, 0, 0));
  EXPECT_THAT(corner_of("out/red-2.render.png"), ElementsAre(128, 0, 0));
  EXPECT_FALSE(has("out/broken.render.png"));

  EXPECT_THAT(run({"render", "other/red.toml", "red.toml", "-o", "out"}), is_done());
  EXPECT_THAT(corner_of("out/red.render.png"), ElementsAre(128, 0, 0));
  EXPECT_THAT(run({"render", "red.toml", "-o", "one/"}), is_done());
  EXPECT_TRUE(has("one/red.render.png"));
}

TEST_F(Render, stats_hold_times_counts_and_memory) {
  folder.write("one.obj", kTriangleObj);
  folder.write("two.toml", sky_scene("#808080") + "[object.a]\nfile = 'one.obj'\n[object.b]\nfile = 'one.obj'\n");
  ASSERT_THAT(run({"render", "two.toml", "--stats", "stats.json", "--threads", "3"},
                  [] { setenv("SPECULA_ISA", "baseline", 1); }),
              is_done());
  const json stats = json::parse(bytes_of("stats.json"));
  for (const char* stage : {"load", "build", "render", "write"}) EXPECT_GT(stats["seconds"][stage], 0) << stage;
  EXPECT_EQ(stats["threads"], 3);
  EXPECT_EQ(stats["isa"], "baseline");
  EXPECT_EQ(stats["counts"]["instanced_triangles"], 2);
  EXPECT_EQ(stats["counts"]["pixels"], 16 * 12);
  EXPECT_GT(stats["peak_memory_bytes"], 1 << 20);
}

TEST_F(Render, a_warning_is_shown_or_hidden_or_made_an_error) {
  write_textured_obj("bare", "missing.png");
  expect_refusal({"render", "bare.obj", "--strict", "--quiet"}, "missing.png");
  EXPECT_THAT(run({"render", "bare.obj", "--size", "8"}), EndsWithStatus(0, "bare.mtl:2"));
  const Outcome quiet = run({"render", "bare.obj", "--size", "8", "--quiet"});
  EXPECT_EQ(quiet.status, 0);
  EXPECT_EQ(quiet.err, "");
}

TEST_F(Render, more_threads_than_cores_really_run) {
  const int wanted = static_cast<int>(std::thread::hardware_concurrency()) + 5;
  const RunningProgram program(folder.path(), endless({"render", "room.toml", "--threads", std::to_string(wanted)}));
  const std::string tasks = "/proc/" + std::to_string(program.id()) + "/task";
  // One more waits for signals.
  EXPECT_TRUE(eventually([&] { return std::distance(std::filesystem::directory_iterator(tasks), {}) == wanted + 1; }));
}

TEST_F(Render, a_terminal_gets_a_progress_bar_and_never_a_png) {
  int screen = 0, terminal = 0;
  ASSERT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
  fcntl(screen, F_SETFL, O_NONBLOCK);
  expect_refusal({"render", "red.toml", "-o", "-"}, "is a terminal", [&] { dup2(terminal, STDOUT_FILENO); });

  const RunningProgram program(folder.path(), endless({"render", "room.toml"}), [&] { dup2(terminal, STDERR_FILENO); });
  std::string shown;
  EXPECT_TRUE(eventually([&] {
    for (char letter = 0; read(screen, &letter, 1) == 1;) shown += letter;
    return shown.find("% room.toml") != std::string::npos;
  })) << shown;
  close(screen);
  close(terminal);
}

using Check = Program;

TEST_F(Check, it_prints_bounds_counts_and_every_name_and_writes_nothing) {
  folder.write("pot.obj",
               "mtllib pot.mtl\nv 0 0 0\nv 2 0 0\nv 0 1 0\nv 0 0 3\nusemtl Red Paint\nf 1 2 3\nusemtl lid\nf 1 2 4\n");
  folder.write("pot.mtl", "newmtl Red Paint\nnewmtl lid\n");
  folder.write("shelf.toml", R"(
object.pot = { file = "pot.obj", position = [1, 0, -1] }
object."evil\u001b[2J" = { file = "pot.obj", position = [1, 0, -1], hide = ["lid"] }
camera.side.position = [9, 0, 0]
light.lamp.type = "point"
texture.spots.type = "circles"
material.spare.color = 0.5
probe.middle.position = [0, 1, 0]
)");
  const auto before = contents();
  const Outcome outcome = run({"check", "shelf.toml"});
  ASSERT_THAT(outcome, is_done());
  for (const char* text :
       {"bounds: [1, 0, -1] to [3, 1, 2], size [2, 1, 3]", "2 stored, 3 as placed", "  pot.Red Paint\n", "  pot.lid\n",
        "  evil?[2J.lid (hidden)\n", "  side\n", "  lamp\n", "  spots\n", "  spare\n", "  middle\n"}) {
    EXPECT_THAT(outcome.out, HasSubstr(text));
  }
  EXPECT_EQ(contents(), before);
}

using TextureCommand = Program;

TEST_F(TextureCommand, it_writes_the_named_texture_at_its_own_size) {
  folder.write("dots.toml", sky_scene("#ffffff") + "[texture.dots]\ntype = 'circles'\nsize = 80\ncolor = '#4080c0'\n");
  ASSERT_THAT(run({"texture", "dots.toml", "dots"}), is_done());
  const Bitmap dots = picture("dots.texture.png");
  ASSERT_EQ(dots.width, 80);
  EXPECT_THAT(std::vector<int>(dots.at(20, 59), dots.at(20, 59) + 3), ElementsAre(0x40, 0x80, 0xc0));
  EXPECT_EQ(*dots.at(30, 49), 255);
  ASSERT_THAT(run({"texture", "dots.toml", "dots", "-o", "dots.hdr"}), is_done());
  EXPECT_NEAR(*picture<Image>("dots.hdr").at(30, 49), 1, 0.01);
  expect_refusal({"texture", "dots.toml", "dost", "-o", "a.png"}, "did you mean 'dots'?");
}

TEST_F(TextureCommand, a_picture_that_no_material_uses_comes_out_as_it_went_in) {
  write_png("in.png", grey_bitmap(5, 3, 77));
  folder.write("spare.toml", sky_scene("#ffffff") + "[texture.spare]\ntype = 'image'\nfile = 'in.png'\n");
  ASSERT_THAT(run({"texture", "spare.toml", "spare", "-o", "out.png"}), is_done());
  EXPECT_TRUE(picture("out.png") == picture("in.png"));
}

}  // namespace
}  // namespace specula
