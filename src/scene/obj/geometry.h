#pragma once

#include "scene/mesh.h"
#include "scene/obj/survey.h"

namespace specula::obj {

/// The mesh of a surveyed file, with normals made for the faces that have none.
Mesh read_geometry(ChunkedFile& file, const Survey& survey, LoadLog& log);

}  // namespace specula::obj
