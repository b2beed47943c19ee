#include "cubemap/surroundings.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/input_file.h"
#include "base/side_by_side.h"
#include "cubemap/containers.h"
#include "cubemap/layout.h"
#include "cubemap/sky_folder.h"
#include "image/channels.h"
#include "image/codecs.h"
#include "image/color.h"

namespace specula {
namespace {

Surroundings arranged(Picture picture, const Location& where) {
  const glm::ivec2 size{width_of(picture), height_of(picture)};
  const std::optional<Layout> layout = layout_of(size);
  if (layout == Layout::equirect) return Panorama{as_rgb(std::move(picture))};
  if (layout) return unpacked(as_rgb(std::move(picture)), *layout);
  throw Error(where, fmt::format("a picture of {}x{} is not a sky: a panorama's proportions are 2:1, a cross's 4:3 or "
                                 "3:4, a strip's 6:1 and a grid's 2:3{}",
                                 size.x, size.y, size.x == size.y ? "; for six faces, name their folder" : ""));
}

Surroundings read_sky_file(const std::filesystem::path& file, LoadLog& log) {
  const Location where{file.string()};
  Bytes bytes = InputFile(file, limits::kPictureBytes, log).read_all();
  if (is_ktx2(bytes)) return decode_ktx2(bytes, where);
  if (is_dds(bytes)) return decode_dds(bytes, where);
  Picture picture = decode_picture(bytes, where);
  bytes = Bytes();
  return arranged(std::move(picture), where);
}

void check_sizes(const Cubemap& cubemap, const FaceFiles& files) {
  for (int face = 0; face < kCubeFaces; ++face) {
    const Location where{files[face].string()};
    const int width = width_of(cubemap.faces[face]), height = height_of(cubemap.faces[face]);
    if (width != height) throw Error(where, fmt::format("a cube's face must be square, not {}x{}", width, height));
    limits::kCubeSide.enforce(width, where);
    if (width != cubemap.size()) {
      throw Error(where, fmt::format("a cube's faces must be of one size, but this is {} across and {} is {}", width,
                                     files[0].filename().string(), cubemap.size()));
    }
  }
}

}  // namespace

Surroundings read_surroundings(const std::filesystem::path& path, LoadLog& log) {
  std::error_code not_a_folder;
  if (!is_directory(path, not_a_folder)) return read_sky_file(path, log);
  const SkyFiles found = find_sky_files(path);
  if (const auto* faces = std::get_if<FaceFiles>(&found)) return read_faces(*faces, log);
  return read_sky_file(std::get<std::filesystem::path>(found), log);
}

Cubemap read_faces(const FaceFiles& files, LoadLog& log) {
  Cubemap cubemap;
  side_by_side(kCubeFaces, [&](std::size_t face) { cubemap.faces[face] = as_rgb(read_picture(files[face], log)); });
  check_sizes(cubemap, files);
  if (std::ranges::any_of(cubemap.faces,
                          [&](const Picture& face) { return face.index() != cubemap.faces[0].index(); })) {
    for (Picture& face : cubemap.faces) face = to_linear(face);
  }
  return cubemap;
}

}  // namespace specula
