#pragma once

#include <optional>

#include "base/isa.h"
#include "cubemap/environment.h"

namespace specula {

struct LookUp {
  float spread = 0;
  std::optional<float> roughness;
  bool irradiance = false;
};

template <Isa>
glm::vec3 probe_look_up(const Environment& environment, glm::vec3 direction, LookUp how);

}  // namespace specula
