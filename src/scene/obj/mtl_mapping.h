#pragma once

#include <memory>
#include <vector>

#include "scene/obj/mtl_file.h"
#include "scene/references.h"

namespace specula::obj {

/// A material, and the textures that its maps index.
struct MappedMaterial {
  Material material;
  std::vector<Texture> textures;
};

/// The Specula material that looks most like an MTL one, with its pictures decoded. docs/obj.md has the table.
MappedMaterial map_material(const MtlMaterial& source, const References& references, PictureCache& pictures,
                            LoadLog& log);

}  // namespace specula::obj
