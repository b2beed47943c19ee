#include "cubemap/look_up_probe.h"

#include "cubemap/simd/look_up.h"

namespace specula {

template <>
glm::vec3 probe_look_up<kIsa>(const Environment& environment, glm::vec3 direction, LookUp how) {
  using namespace SPECULA_ISA;
  // The other lanes hold what an idle lane might.
  const PerLane<float> junk{0, std::numeric_limits<float>::quiet_NaN(), std::numeric_limits<float>::infinity(), -1e30F};
  const auto lanes = [&](float value) { return select(Mask::first(1), value, Float::load(junk.data())); };
  const Vec3 towards{lanes(direction.x), lanes(direction.y), lanes(direction.z)};
  if (how.irradiance) return look_up_irradiance(environment, towards)[0];
  if (how.roughness) return look_up_rough(environment, towards, lanes(*how.roughness), lanes(how.spread))[0];
  return look_up(environment, towards, lanes(how.spread))[0];
}

}  // namespace specula
