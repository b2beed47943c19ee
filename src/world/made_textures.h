#pragma once

#include "scene/texture.h"

namespace specula {

/// `texels` a side to each square.
Image make_checker(const CheckerTexture& checker, int texels);
Image make_circles(const CirclesTexture& circles);
Image make_noise(const NoiseTexture& noise);

}  // namespace specula
