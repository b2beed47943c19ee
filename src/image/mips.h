#pragma once

#include "image/color.h"
#include "image/picture.h"

namespace specula {

/// The next mip level, of the same depth and channels. Each side is max(1, n / 2), and each pixel is the mean of the
/// area that it covers. Colour is averaged in linear light and weighted by alpha.
Picture half_size(const Picture& picture, Content content);

}  // namespace specula
