#include "cli/program_fixture.h"

namespace specula {
namespace {

namespace fs = std::filesystem;
using BadInput = Program;

TEST_F(BadInput, the_message_has_the_file_the_line_and_the_cause_and_the_old_picture_stays) {
  folder.write("out.png", "old");
  struct Case {
    std::string file, text, place, cause;
  };
  const Case cases[]{
      {"key.toml", "[sky]\n\n  colour = 1\n", "key.toml:3:3: ", "did you mean 'color'?\n    colour = 1\n    ^"},
      {"syntax.toml", "[sky]\ncolor = [1, 2\n[image]\n", "syntax.toml:3:", "array"},
      {"type.toml", "[image]\nsamples = 'many'\n", "type.toml:2:", "number"},
      {"nan.toml", "[sky]\nintensity = nan\n", "nan.toml:2:", "finite"},
      {"name.toml", "material.gold.color = 1\nobject.a = { shape = 'box', material = 'glod' }\n",
       "name.toml:2:", "'gold'"},
      {"file.toml", "[object.a]\nfile = 'gone.obj'\n", "file.toml:2:8: ", "cannot find 'gone.obj'"},
      {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 99\n", "index.obj:4", "99"},
      {"comma.obj", "v 0 0 0\nv 1,5 0 0\n", "comma.obj:2", "1,5"},
      {"cut.gltf", R"({"asset": {"version")", "cut.gltf:", "JSON"},
      {"notes.txt", "hello", "notes.txt: ", ".toml"},
  };
  for (const Case& each : cases) {
    folder.write(each.file, each.text);
    expect_refusal({"render", each.file, "-o", "out.png"}, each.place);
    EXPECT_THAT(run({"check", each.file}), is_refused(each.cause));
  }
  expect_refusal({"render", "missing.toml", "-o", "out.png"}, "missing.toml: cannot read it: No such file");
  expect_refusal({"render", "red.toml", "-o", "out.png", "--set", "sky.colr=1"}, "did you mean 'color'?");
}

TEST_F(BadInput, a_pipe_a_device_or_a_folder_is_refused_without_waiting) {
  for (const std::string name : {"pipe.toml", "pipe.obj", "pipe.glb", "pipe.png"}) {
    ASSERT_EQ(mkfifo((folder / name).c_str(), DEFFILEMODE), 0);
    expect_refusal({"bake", name, "-o", "out"}, name + ": it is a device, pipe or socket");
  }
  fs::create_symlink("/dev/zero", folder / "zero.obj");
  expect_refusal({"render", "zero.obj"}, "it is a device");
  expect_refusal({"diff", "pipe.png", "pipe.png"}, "it is a device");
  fs::create_directory(folder / "folder.toml");
  expect_refusal({"render", "folder.toml"}, "it is a folder");

  write_textured_obj("piped", "pipe.png");
  expect_refusal({"render", "piped.obj", "--strict"}, "pipe.png");
  folder.write("piped.gltf", R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "pipe.glb", "byteLength": 4}]})");
  expect_refusal({"render", "piped.gltf"}, "pipe.glb");
}

TEST_F(BadInput, a_model_reaches_no_further_up_than_its_folders_parent_unless_allowed) {
  write_png("private/far.png", grey_bitmap(2, 2, 9));
  write_png("download/textures/near.png", grey_bitmap(2, 2, 9));
  write_textured_obj("download/model/near", "../textures/near.png");
  EXPECT_THAT(run({"check", "download/model/near.obj", "--strict"}), is_done());

  fs::create_symlink(folder / "private/far.png", folder / "download/model/link.png");
  for (const std::string& reference : Words{"../../private/far.png", folder / "private/far.png", "link.png"}) {
    write_textured_obj("download/model/far", reference);
    expect_refusal({"check", "download/model/far.obj", "--strict"}, "--allow");
    EXPECT_THAT(run({"check", "download/model/far.obj", "--strict", "--allow", "private"}), is_done()) << reference;
  }
  folder.write("download/model/far.gltf",
               R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "../../private/far.png", "byteLength": 4}]})");
  expect_refusal({"check", "download/model/far.gltf"}, "--allow");
}

}  // namespace
}  // namespace specula
