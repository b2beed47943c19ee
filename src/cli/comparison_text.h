#pragma once

#include <string>

#include "image/compare.h"

namespace specula {

/// One line that gives the comparison's figures, or the two sizes where they differ.
std::string text_of(const Comparison& comparison, const Picture& a, const Picture& b);

std::string json_of(const Comparison& comparison, const Picture& a, const Picture& b);

}  // namespace specula
