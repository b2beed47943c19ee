#pragma once

#include "cubemap/surroundings.h"

namespace specula {

/// A grey room with a key, a fill, a rim and an overhead soft box, in the world's own axes.
Cubemap studio_sky();

}  // namespace specula
