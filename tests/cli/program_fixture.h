#pragma once

#include <gmock/gmock.h>

#include <map>

#include "image/codecs.h"
#include "support/run_program.h"

namespace specula {

using Words = std::vector<std::string>;
using testing::HasSubstr;
using testing::Not;

/// A small picture of one colour, which is an sRGB "#rrggbb".
inline std::string sky_scene(const std::string& color) {
  return "[image]\nsize = [16, 12]\n[sky]\ncolor = \"" + color + "\"\n";
}

/// Things before a mirror and behind a pane, with no symmetry.
constexpr std::string_view kRoomScene = R"(
image.size = [150, 100]
sky.color = [0.3, 0.4, 0.6]
camera.main = { position = [0.5, 1.5, 4], look_at = [0, 0.7, 0] }
light.sun = { type = "directional", direction = [-1, -2, -1] }
texture.tiles.type = "checker"
texture.ripples = { type = "noise", size = 64 }
material.tiles.texture = "tiles"
material.silver.type = "mirror"
material.pane = { type = "glass", normal_map = "ripples" }
material.chrome.type = "reflect"
object.floor = { shape = "plane", material = "tiles", scale = 8 }
object.mirror = { shape = "quad", material = "silver", position = [0, 1, -1], scale = [3, 2, 1] }
object.pane = { shape = "quad", material = "pane", position = [0.9, 0.6, 1.5] }
object.ball = { shape = "sphere", material = "chrome", position = [-0.7, 0.5, 0.3] }
)";

constexpr std::string_view kTriangleObj = "v 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

/// Whether an Outcome has this status, and this text on standard error.
MATCHER_P2(EndsWithStatus, status, message, "") {
  return arg.status == status && arg.err.find(message) != std::string::npos;
}
inline auto is_done() { return EndsWithStatus(0, ""); }
inline auto is_refused(const std::string& message) { return EndsWithStatus(2, message); }

/// The real program, in a folder that holds red.toml and room.toml.
class Program : public testing::Test {
 protected:
  Program() {
    folder.write("red.toml", sky_scene("#ff0000"));
    folder.write("room.toml", kRoomScene);
  }

  Outcome run(const Words& arguments, const std::function<void()>& prepare = {}) const {
    return run_specula(folder, arguments, prepare);
  }

  std::string bytes_of(const std::filesystem::path& file) const { return read_file(folder / file); }
  bool has(const std::filesystem::path& file) const { return std::filesystem::exists(folder / file); }

  template <class Kind = Bitmap>
  Kind picture(const std::filesystem::path& file) const {
    LoadLog log;
    return std::get<Kind>(read_picture(folder / file, log));
  }

  /// The channels of the top-left pixel.
  std::vector<int> corner_of(const std::filesystem::path& file) const {
    const Bitmap bitmap = picture(file);
    return {bitmap.at(0, 0), bitmap.at(1, 0)};
  }

  void write_png(const std::filesystem::path& file, const Bitmap& bitmap) const {
    const Bytes png = encode_picture(bitmap, PictureFormat::png);
    folder.write(file, std::string(png.begin(), png.end()));
  }

  /// Writes NAME.obj and NAME.mtl, for a triangle that shows the picture at `texture`.
  void write_textured_obj(const std::string& name, const std::string& texture) const {
    const std::string library = std::filesystem::path(name).filename().string() + ".mtl";
    folder.write(name + ".obj", "mtllib " + library + "\nusemtl paint\n" + std::string(kTriangleObj));
    folder.write(name + ".mtl", "newmtl paint\nmap_Kd " + texture + '\n');
  }

  /// Every name in the folder, hidden ones too, with each ordinary file's bytes.
  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      const bool is_file = !entry.is_symlink() && entry.is_regular_file();
      all[entry.path().lexically_relative(folder.path())] = is_file ? read_file(entry) : "";
    }
    return all;
  }

  /// Expects status 2 with the message, and that nothing on the disk has changed.
  void expect_refusal(const Words& arguments, const std::string& message,
                      const std::function<void()>& prepare = {}) const {
    SCOPED_TRACE(testing::PrintToString(arguments));
    const auto before = contents();
    EXPECT_THAT(run(arguments, prepare), is_refused(message));
    EXPECT_EQ(contents(), before);
  }

  ScratchFolder folder;
};

inline Bitmap grey_bitmap(int width, int height, std::uint8_t level) {
  Bitmap bitmap(width, height, 3);
  std::ranges::fill(bitmap.values, level);
  return bitmap;
}

/// The words, and then those that make a render last far longer than any test waits.
inline Words endless(Words words) {
  words.insert(words.end(), {"--size", "16384x16384", "--samples", "256", "--set", "image.shade_every_sample=true"});
  return words;
}

}  // namespace specula
