#include "image/simd/display.h"
#include "render/simd/canvas.h"

namespace specula::SPECULA_ISA {
namespace {

struct Pixel {
  Vec3 color;
  Float clear;
};

/// The pixels that a tile keeps and the film wants.
Region kept_region(const Tile& tile, const Film& film) {
  const glm::ivec2 first = glm::max(tile.origin() + 1, film.region.corner);
  const glm::ivec2 end = glm::min(tile.origin() + 1 + kTileStride, film.region.corner + film.region.size);
  return {first, end - first};
}

/// No light is negative, endless or NaN.
Vec3 finite(const Vec3& color) {
  constexpr float kMost = 1e30F;
  return {clamp(color.x, 0.F, kMost), clamp(color.y, 0.F, kMost), clamp(color.z, 0.F, kMost)};
}

Vec4 with_straight_alpha(const Pixel& pixel, int channels) {
  if (channels == 3) return {pixel.color, 1.F};
  const Float alpha = saturate(1.F - pixel.clear);
  const Mask covered = alpha > 1e-5F;
  return {select(covered, pixel.color / alpha, Vec3(0.F)), select(covered, alpha, 0.F)};
}

HWY_INLINE void store_floats(std::span<const Float> channels, int count, float* out) {
  if (channels.size() == 4 && count == kLanes) {
    return hn::StoreInterleaved4(channels[0].raw, channels[1].raw, channels[2].raw, channels[3].raw, FloatTag(), out);
  }
  for (std::size_t channel = 0; channel < channels.size(); ++channel) {
    const PerLane<float> values = channels[channel].values();
    for (int lane = 0; lane < count; ++lane) out[lane * channels.size() + channel] = values[lane];
  }
}

/// Calls `visit(pixel, count)` for each run of up to a vector of pixels in a row.
template <class Visit>
HWY_INLINE void for_each_run(const Region& region, Visit visit) {
  const glm::ivec2 end = region.corner + region.size;
  for (int y = region.corner.y; y < end.y; ++y) {
    for (int x = region.corner.x; x < end.x; x += kLanes) visit(glm::ivec2(x, y), std::min(kLanes, end.x - x));
  }
}

/// `read(pixel)` gives the run of the picture that starts there.
template <class Read>
void write_region(const Region& region, Film& film, Read read) {
  if (auto* bitmap = std::get_if<Bitmap>(&film.picture)) {
    Float brightest = 0.F;
    for_each_run(region, [&](glm::ivec2 pixel, int count) {
      const Vec4 light = with_straight_alpha(read(pixel), bitmap->channels);
      brightest = max(brightest, select(Mask::first(count), max_component(light.xyz), 0.F));
      const glm::ivec2 to = pixel - film.region.corner;
      store_display(light, film.display, bitmap->channels, count, bitmap->at(to.x, to.y));
    });
    if (any(brightest > kPastWhite)) film.clipped = true;
    return;
  }
  auto& image = std::get<Image>(film.picture);
  for_each_run(region, [&](glm::ivec2 pixel, int count) {
    const Vec4 light = with_straight_alpha(read(pixel), image.channels);
    const Vec3 color = finite(light.xyz);
    const glm::ivec2 to = pixel - film.region.corner;
    store_floats(std::span<const Float>({color.x, color.y, color.z, light.w}).first(image.channels), count,
                 image.at(to.x, to.y));
  });
}

/// `nearness` gives the run that starts at a pixel, as `read` does.
template <class Read, class Nearness>
void write_color_buffer(const Region& region, Film& film, Read read, Nearness nearness) {
  auto& image = std::get<Image>(film.picture);
  for_each_run(region, [&](glm::ivec2 pixel, int count) {
    const Pixel light = read(pixel);
    const Vec3 color = finite(light.color);
    const std::array<Float, 5> channels{color.x, color.y, color.z, nearness(pixel), light.clear};
    store_floats(std::span(channels).first(image.channels), count, image.at(pixel.x, pixel.y));
  });
}

}  // namespace

void develop(const Tile& tile, const Canvas& canvas, Film& film) {
  const auto index_of = [&](glm::ivec2 pixel) { return Raster<float>::index_of(pixel - tile.origin()); };
  const auto read = [&](glm::ivec2 pixel) -> Pixel {
    const int index = index_of(pixel);
    return {{canvas.light[0].row(index), canvas.light[1].row(index), canvas.light[2].row(index)},
            canvas.light[3].row(index)};
  };
  if (!film.is_color_buffer) return write_region(kept_region(tile, film), film, read);

  Raster<float> nearness;
  tile.for_each_block([&](glm::ivec2 block) {
    Float nearest = kNothingNear;
    for (int sample = 0; sample < tile.sample_count(); ++sample)
      nearest = max(nearest, tile.block(block)[sample].nearness);
    nearness.set_block(Raster<float>::index_of(block), nearest);
  });
  write_color_buffer(kept_region(tile, film), film, read,
                     [&](glm::ivec2 pixel) { return nearness.row(index_of(pixel)); });
}

void develop(const Tile& tile, const Radiance& light, Film& film) {
  const Region region = kept_region(tile, film);
  const auto read = [&](glm::ivec2) { return Pixel{light.color, light.clear}; };
  if (film.is_color_buffer)
    return write_color_buffer(region, film, read, [](glm::ivec2) { return Float(kNothingNear); });

  write_region({region.corner, {region.size.x, 1}}, film, read);
  const glm::ivec2 corner = region.corner - film.region.corner;
  std::visit(
      [&](auto& pixels) {
        for (int row = 1; row < region.size.y; ++row) {
          std::copy_n(pixels.at(corner.x, corner.y), region.size.x * pixels.channels,
                      pixels.at(corner.x, corner.y + row));
        }
      },
      film.picture);
}

void develop(const Tile& tile, const ColorBuffer& buffer, Film& film) {
  const Image& pixels = buffer.pixels;
  write_region(kept_region(tile, film), film, [&](glm::ivec2 pixel) -> Pixel {
    const auto address = [&](int lane) { return pixels.at(std::min(pixel.x + lane, pixels.width - 1), pixel.y); };
    return {gather_records(address).xyz,
            pixels.channels > 4 ? Float::generate([&](int lane) { return address(lane)[4]; }) : 0.F};
  });
}

}  // namespace specula::SPECULA_ISA
