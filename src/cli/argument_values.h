// The values that follow flags. Each reader throws an Error that says what it expected.
#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "render/renderer.h"

namespace specula {

/// A whole number from `least` up to the limit.
int read_count(std::string_view text, const Limit& limit, int least = 1);
/// A number that is not negative.
double read_amount(std::string_view text);
/// "WxH", or one number for a square.
glm::ivec2 read_size(std::string_view text);
/// "X,Y,W,H".
Region read_region(std::string_view text);
/// "X,Y,Z".
glm::dvec3 read_point(std::string_view text);
std::filesystem::path read_path(std::string_view text);
/// The word's place among `names`.
std::size_t read_choice(std::string_view text, std::span<const std::string_view> names);

}  // namespace specula
