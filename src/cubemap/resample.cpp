#include "cubemap/resample.h"

#include <cmath>

#include "cubemap/kernels.h"
#include "image/mips.h"
#include "image/rows.h"

namespace specula {
namespace {

/// Enough to pass over no texel of the source, where its texels are smallest and the target's largest.
int samples_for(const Surroundings& source, int size) {
  return static_cast<int>(std::ceil(1.5F * resolution_of(source) / size));
}

Image resampled(const Resampling& resampling, std::optional<int> face, int width, int height) {
  Image image(width, height, 3);
  const auto fill_row = SPECULA_DISPATCH(resample_row);
  for_each_row(width * resampling.samples * resampling.samples, height,
               [&](int y) { fill_row(resampling, face, y, image); });
  return image;
}

}  // namespace

Cubemap resampled_cubemap(const Surroundings& source, Axes source_axes, int size, Axes axes) {
  const Sampler sampler(source);
  Resampling resampling{sampler, axis_signs(source, source_axes) * axis_signs(axes), samples_for(source, size)};
  // Where a cube's texels nest in the target's, samples at their centres or shared corners give an exact mean.
  if (const auto* cube = std::get_if<Cubemap>(&source); cube != nullptr && cube->size() % size == 0) {
    const int ratio = cube->size() / size;
    resampling.samples = ratio % 2 == 0 ? ratio / 2 : ratio;
    resampling.staggered = false;
  }
  Cubemap cubemap;
  tbb::parallel_for(0, kCubeFaces, [&](int face) { cubemap.faces[face] = resampled(resampling, face, size, size); });
  return cubemap;
}

Panorama resampled_panorama(const Surroundings& source, Axes source_axes, int face_size) {
  const Sampler sampler(source);
  const Resampling resampling{sampler, axis_signs(source, source_axes), samples_for(source, face_size)};
  return {resampled(resampling, {}, 4 * face_size, 2 * face_size)};
}

Cubemap half_size(const Cubemap& cubemap) {
  Cubemap half;
  tbb::parallel_for(0, kCubeFaces,
                    [&](int face) { half.faces[face] = half_size(cubemap.faces[face], Content::color); });
  return half;
}

}  // namespace specula
