#pragma once

#include <string>

#include "scene/scene.h"

namespace specula {

/// OBJECT, or OBJECT.MATERIAL where the object is a file of several materials.
inline std::string name_of(const Scene& scene, const PartName& part) {
  const Object& object = scene.objects[part.object];
  if (!part.slot || object.materials.size() == 1) return object.name;
  return object.name + "." + scene.models[std::get<int>(object.geometry)].slots[*part.slot];
}

}  // namespace specula
