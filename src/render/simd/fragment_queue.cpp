#include "render/simd/fragment_queue.h"

#include "render/simd/sky.h"

namespace specula::SPECULA_ISA {
namespace {

std::array<Float, 4> channels_of(const Radiance& light, Float share) {
  return {light.color.x * share, light.color.y * share, light.color.z * share, light.clear * share};
}

}  // namespace

FragmentQueue::FragmentQueue(const Pass& pass, const Path& path, const Tile& tile, Canvas& canvas, float footprint)
    : pass_(pass),
      canvas_(canvas),
      source_(*path.view),
      path_(path),
      plain_background_(plain_background(pass, path_)),
      origin_(glm::vec2(tile.origin()) - kNudge),
      footprint_(footprint) {
  path_.memories = memories_;
}

void FragmentQueue::add(glm::ivec2 block, const Fragments& fragments, Mask lanes, bool first) {
  const int corner = Raster<float>::index_of(block);
  const PerLane<std::int32_t> parts = fragments.samples.part.values();
  if (first) canvas_.part.set_block(corner, fragments.samples.part);
  if (all(lanes & (fragments.samples.part == parts[0]))) return shade_in_place(block, fragments, parts[0], first);

  if (first) {
    for (Raster<float>& channel : canvas_.light) channel.set_block(corner, 0.F);
  }
  const PerLane<float> x = (fragments.position.x + static_cast<float>(block.x)).values();
  const PerLane<float> y = (fragments.position.y + static_cast<float>(block.y)).values();
  const PerLane<float> nearness = fragments.samples.nearness.values(), share = fragments.share.values();
  const PerLane<std::int32_t> triangle = fragments.samples.triangle.values();
  for_each_lane(lanes, [&](int lane) {
    Packet& packet = packets_[static_cast<unsigned>(parts[lane]) % packets_.size()];
    if (packet.part != parts[lane]) shade(packet);
    packet.part = parts[lane];
    const int slot = packet.count++;
    packet.x[slot] = x[lane];
    packet.y[slot] = y[lane];
    packet.nearness[slot] = nearness[lane];
    packet.share[slot] = share[lane];
    packet.triangle[slot] = triangle[lane];
    packet.pixel[slot] = corner + Raster<float>::index_of({lane % kBlockWidth, lane / kBlockWidth});
    packet.first[slot] = first;
    if (packet.count == kLanes) shade(packet);
  });
}

void FragmentQueue::flush() {
  for (Packet& packet : packets_) shade(packet);
}

Radiance FragmentQueue::shade(int part, Int triangle, Float nearness, const Vec2& position, Mask lanes) const {
  if (part == kNoPart && plain_background_) return *plain_background_;
  const Rays rays = source_.through(position + Vec2{origin_.x, origin_.y}, footprint_);
  if (part == kNoPart) return background(pass_, path_, rays);
  const Float distance = depth_from_nearness(nearness, source_.parallel()) / source_.depth_rate(rays.direction);
  return shade_part(pass_, path_, rays, part, triangle, distance, lanes);
}

void FragmentQueue::shade_in_place(glm::ivec2 block, const Fragments& fragments, int part, bool first) {
  const int corner = Raster<float>::index_of(block);
  const Vec2 position = fragments.position + Vec2{static_cast<float>(block.x), static_cast<float>(block.y)};
  const Radiance light =
      shade(part, fragments.samples.triangle, fragments.samples.nearness, position, Mask::everywhere());
  const std::array<Float, 4> channels = channels_of(light, fragments.share);
  for (int channel = 0; channel < 4; ++channel) {
    Raster<float>& held = canvas_.light[channel];
    held.set_block(corner, first ? channels[channel] : held.block(corner) + channels[channel]);
  }
  if (first) canvas_.detail.set_block(corner, light.detail);
}

void FragmentQueue::shade(Packet& packet) {
  if (packet.count == 0) return;
  const Radiance light = shade(packet.part, Int::load(packet.triangle.data()), Float::load(packet.nearness.data()),
                               {Float::load(packet.x.data()), Float::load(packet.y.data())}, Mask::first(packet.count));
  const std::array<Float, 4> channels = channels_of(light, Float::load(packet.share.data()));
  for (int channel = 0; channel < 4; ++channel) {
    const PerLane<float> values = channels[channel].values();
    for (int slot = 0; slot < packet.count; ++slot) canvas_.light[channel][packet.pixel[slot]] += values[slot];
  }
  const PerLane<float> detail = light.detail.values();
  for (int slot = 0; slot < packet.count; ++slot) {
    if (packet.first[slot]) canvas_.detail[packet.pixel[slot]] = detail[slot];
  }
  packet.count = 0;
}

}  // namespace specula::SPECULA_ISA
