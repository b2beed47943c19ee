#include "optics/view.h"

#include <algorithm>
#include <cmath>

namespace specula {
namespace {

/// A view that looks straight along its `up` has -Z at the top of the picture when it looks down, as a map does.
glm::dvec3 right_of(const glm::dvec3& back, const glm::dvec3& up) {
  const glm::dvec3 side = glm::cross(up, back);
  if (glm::length(side) > 1e-9 * glm::length(up)) return glm::normalize(side);
  return glm::normalize(glm::cross(std::abs(back.y) > 0.5 ? glm::dvec3(0, 0, -back.y) : glm::dvec3(0, 1, 0), back));
}

glm::dmat4 from_rows(const glm::dvec4& x, const glm::dvec4& y, const glm::dvec4& z, const glm::dvec4& w) {
  return glm::transpose(glm::dmat4(x, y, z, w));
}

/// How far an orthographic view's rays drift to the right and up with each unit of depth.
glm::dvec2 drift(const View& view) {
  return view.parallel ? glm::dvec2(glm::dot(*view.parallel, view.right), glm::dot(*view.parallel, view.up))
                       : glm::dvec2(0);
}

}  // namespace

glm::dmat4 View::view_from_world() const {
  const auto row = [&](const glm::dvec3& axis) { return glm::dvec4(axis, -glm::dot(axis, eye)); };
  return from_rows(row(right), row(up), row(back), {0, 0, 0, 1});
}

glm::dmat4 View::clip_from_view(double far) const {
  const glm::dvec2 scale = 2.0 / (high - low), centre = (high + low) / (high - low);
  if (!parallel) {
    return from_rows({scale.x, 0, centre.x, 0}, {0, scale.y, centre.y, 0}, {0, 0, -1, -2 * near}, {0, 0, -1, 0});
  }
  const glm::dvec2 shear = scale * drift(*this);
  return from_rows({scale.x, 0, shear.x, -centre.x}, {0, scale.y, shear.y, -centre.y},
                   {0, 0, -2 / (far - near), -(far + near) / (far - near)}, {0, 0, 0, 1});
}

glm::dmat4 View::pixel_from_world() const {
  const glm::dmat4 clip_rows = glm::transpose(clip_from_view(near + 1));
  const glm::dvec4 w = clip_rows[3];
  return from_rows((w + clip_rows[0]) * (size.x / 2.0), (w - clip_rows[1]) * (size.y / 2.0), w, {0, 0, -1, 0}) *
         view_from_world();
}

View camera_view(const Lens& lens, glm::ivec2 size) {
  View view{.eye = lens.position, .near = lens.near, .size = size};
  view.back = glm::normalize(lens.position - lens.look_at);
  view.right = right_of(view.back, lens.up);
  view.up = glm::cross(view.back, view.right);
  const double half_height = lens.ortho_height ? *lens.ortho_height / 2 : std::tan(glm::radians(lens.fov) / 2);
  view.high = {half_height * size.x / size.y, half_height};
  view.low = -view.high;
  if (lens.ortho_height) view.parallel = -view.back;
  return view;
}

View cube_face_view(const glm::dvec3& position, int face, Axes axes, int size) {
  const CubeFace in_world = kFaces[face].flipped(axis_signs(axes));
  return {.eye = position,
          .right = in_world.right,
          .up = -in_world.down,
          .back = -in_world.centre,
          .size = glm::ivec2(size)};
}

glm::dvec3 nearness_of(const Plane& plane, const View& view) {
  const glm::dvec2 pixel = (view.high - view.low) / glm::dvec2(view.size);
  const auto rise = [&](const glm::dvec3& step) { return glm::dot(plane.normal, step); };
  const glm::dvec3 across{rise(view.right) * pixel.x, rise(view.up) * -pixel.y,
                          rise(view.right * view.low.x + view.up * view.high.y)};
  const double gap = rise(plane.point - view.eye);
  return view.parallel ? (across - glm::dvec3(0, 0, gap)) / rise(*view.parallel)
                       : (across - glm::dvec3(0, 0, rise(view.back))) / gap;
}

View reflected_view(const View& parent, const Plane& mirror) {
  View view = parent;
  view.eye = mirror.point + glm::reflect(parent.eye - mirror.point, mirror.normal);
  view.right = glm::reflect(parent.right, mirror.normal);
  view.up = glm::reflect(parent.up, mirror.normal);
  view.back = glm::reflect(parent.back, mirror.normal);
  if (parent.parallel) view.parallel = glm::reflect(*parent.parallel, mirror.normal);
  return view;
}

//              pc +-----------+
//                 |  mirror   |        The reflected eye e looks through the mirror as through a window, straight
//    u            |     x     |        along -w. Its axis meets the mirror's plane at x, which is seldom the centre,
//    |         pa +----/------+ pb     so the frustum's sides are the corners' offsets from x, over the distance d.
//    +-- r            / d
//   /                e
//  w
std::optional<View> mirror_view(const View& parent, const Rectangle& mirror, double near_offset, glm::ivec2 size) {
  const glm::dvec3 across = mirror.bottom_right - mirror.bottom_left, upward = mirror.top_left - mirror.bottom_left;
  const glm::dvec3 normal = glm::normalize(glm::cross(across, upward));
  View view = reflected_view(parent, {mirror.bottom_left, normal});

  const glm::dvec3 towards_eye = view.parallel ? -*view.parallel : view.eye - mirror.bottom_left;
  const double facing = glm::dot(normal, towards_eye);
  if (std::abs(facing) <= 1e-9 * glm::length(towards_eye)) return std::nullopt;
  const double side = facing > 0 ? 1 : -1;
  view.right = side * glm::normalize(across);
  view.up = glm::normalize(upward);
  view.back = side * normal;
  view.size = size;

  const glm::dvec3 corner = (side > 0 ? mirror.bottom_left : mirror.bottom_right) - view.eye;
  const double distance = -glm::dot(view.back, corner);
  const glm::dvec2 low(glm::dot(view.right, corner), glm::dot(view.up, corner));
  const glm::dvec2 extent(glm::length(across), glm::length(upward));
  if (view.parallel) *view.parallel /= std::abs(facing);
  view.low = view.parallel ? low - distance * drift(view) : low / distance;
  view.high = view.low + (view.parallel ? extent : extent / distance);
  view.near = view.parallel ? distance + near_offset : std::max(distance + near_offset, distance / 1000);
  return view;
}

}  // namespace specula
