#pragma once

#include "image/picture.h"

namespace specula {

/// The picture with three channels: grey is spread, and alpha is dropped.
Picture as_rgb(Picture picture);

}  // namespace specula
