#pragma once

#include "render/simd/shade.h"

namespace specula::SPECULA_ISA {

/// The cube() of the formulas: the probe or sky that each point of a surface reads.
class Cubemaps {
 public:
  explicit Cubemaps(const Shading& at);

  /// The lanes whose look-ups are to be rays: all of a traced material's, and those that would read a probe while
  /// probes are being captured. The look-ups below read the sky there.
  Mask traced() const { return traced_; }

  Vec3 sharp(const Rays& rays) const;
  Vec3 rough(const Rays& rays, Float roughness) const;
  /// The probe's irradiance, or the ambient light.
  Vec3 diffuse(const Vec3& normal) const;

  /// The look-up along `rays`, or in the traced lanes what `trace(lanes)` sees.
  template <class Trace>
  Radiance look_up_or_trace(const Rays& rays, Trace trace) const {
    const Radiance looked_up = any(at_.active & ~traced_) ? Radiance::shaded(sharp(rays)) : Radiance{};
    return any(traced_) ? select(traced_, trace(traced_), looked_up) : looked_up;
  }

  /// cube(reflect(-v, n)), of which the material will keep `share`.
  Radiance reflection(Float share) const;

 private:
  static constexpr int kSky = -1;

  template <class LookUp>
  Vec3 read(const Vec3& direction, LookUp look_up) const;

  const Shading& at_;
  Int probe_ = kSky;
  Mask traced_;
};

}  // namespace specula::SPECULA_ISA
