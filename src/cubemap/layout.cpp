#include "cubemap/layout.h"

#include <algorithm>

#include "image/rows.h"

namespace specula {
namespace {

/// Where a layout has its faces, counted in faces from the top-left.
struct Arrangement {
  glm::ivec2 extent;
  std::array<glm::ivec2, kCubeFaces> places;
};

Arrangement arrangement_of(Layout layout) {
  switch (layout) {
    case Layout::cross:
      return {{4, 3}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}}};
    case Layout::vcross:
      return {{3, 4}, {{{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}}};
    case Layout::strip:
      return {{6, 1}, {{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}}};
    case Layout::grid:
      return {{2, 3}, {{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}}}};
    case Layout::equirect:
      return {{4, 2}};
    case Layout::faces:
      break;
  }
  return {{1, 1}};
}

glm::bvec2 flips_of(Layout layout, int face) {
  return glm::bvec2(layout == Layout::vcross && kFaceNames[face] == "nz");
}

/// An unwritten RGB picture of the other's depth.
Picture picture_like(const Picture& other, glm::ivec2 size) {
  return std::visit([&]<class Channel>(const Pixels<Channel>&) { return Picture(Pixels<Channel>(size.x, size.y, 3)); },
                    other);
}

void copy_square(const Picture& from, glm::ivec2 from_corner, Picture& to, glm::ivec2 to_corner, int size,
                 glm::bvec2 flips) {
  const auto copy = [&]<class Channel>(const Pixels<Channel>& source) {
    auto& target = std::get<Pixels<Channel>>(to);
    for_each_row(size, size, [&](int y) {
      const Channel* row = source.at(from_corner.x, from_corner.y + (flips.y ? size - 1 - y : y));
      Channel* out = target.at(to_corner.x, to_corner.y + y);
      for (int x = 0; x < size; ++x) std::copy_n(row + 3 * (flips.x ? size - 1 - x : x), 3, out + 3 * x);
    });
  };
  std::visit(copy, from);
}

Picture square_of(const Picture& picture, glm::ivec2 corner, int size, glm::bvec2 flips) {
  Picture square = picture_like(picture, {size, size});
  copy_square(picture, corner, square, {0, 0}, size, flips);
  return square;
}

}  // namespace

glm::ivec2 picture_size(Layout layout, int face_size) { return arrangement_of(layout).extent * face_size; }

std::optional<Layout> layout_of(glm::ivec2 size) {
  for (const Layout layout : {Layout::cross, Layout::vcross, Layout::strip, Layout::grid}) {
    if (size == picture_size(layout, size.x / arrangement_of(layout).extent.x)) return layout;
  }
  // Resizing often leaves a panorama a pixel or so out.
  if (std::abs(size.x - 2 * size.y) <= size.x / 100) return Layout::equirect;
  return {};
}

Picture packed(const Cubemap& cubemap, Layout layout) {
  const int size = cubemap.size();
  Picture picture = picture_like(cubemap.faces[0], picture_size(layout, size));
  const auto clear = [](auto& pixels) {
    for_each_row(pixels.width, pixels.height, [&](int y) { std::fill(pixels.at(0, y), pixels.at(0, y + 1), 0); });
  };
  std::visit(clear, picture);
  for (int face = 0; face < kCubeFaces; ++face) {
    const glm::ivec2 corner = arrangement_of(layout).places[face] * size;
    copy_square(cubemap.faces[face], {0, 0}, picture, corner, size, flips_of(layout, face));
  }
  return picture;
}

Cubemap unpacked(const Picture& picture, Layout layout) {
  const Arrangement arrangement = arrangement_of(layout);
  const int size = width_of(picture) / arrangement.extent.x;
  Cubemap cubemap;
  for (int face = 0; face < kCubeFaces; ++face) {
    cubemap.faces[face] = square_of(picture, arrangement.places[face] * size, size, flips_of(layout, face));
  }
  return cubemap;
}

Cubemap reoriented(Cubemap cubemap, Axes from, Axes to) {
  if (from == to) return cubemap;
  const glm::vec3 signs = axis_signs(from) * axis_signs(to);
  Cubemap result;
  for (int face = 0; face < kCubeFaces; ++face) {
    const CubeFace wanted = kFaces[face].flipped(signs);
    const auto* source = std::ranges::find(kFaces, wanted.centre, &CubeFace::centre);
    const glm::bvec2 flips{source->right != wanted.right, source->down != wanted.down};
    result.faces[face] = square_of(cubemap.faces[source - kFaces.begin()], {0, 0}, cubemap.size(), flips);
  }
  return result;
}

Picture turned(Panorama panorama, int right_angles) {
  const auto turn = [&](auto& pixels) {
    const int columns = pixels.width / 4 * right_angles;
    for_each_row(pixels.width, pixels.height,
                 [&](int y) { std::rotate(pixels.at(0, y), pixels.at(columns, y), pixels.at(0, y + 1)); });
  };
  std::visit(turn, panorama.picture);
  return std::move(panorama.picture);
}

}  // namespace specula
