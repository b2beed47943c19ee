#pragma once

#include "image/picture.h"
#include "scene/material.h"

namespace specula {

/// What a channel of the picture asks for as coverage: nothing, cut-outs, or blending where much of it lies between.
/// Channel 3 is alpha, which is opaque in a picture that has none.
AlphaMode transparency_of(const Picture& picture, int channel = 3);

}  // namespace specula
