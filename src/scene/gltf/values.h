// Checked readings of what tinygltf leaves as bare JSON. What is absent, or of the wrong type, takes its default.
#pragma once

#include <glm/glm.hpp>

#include <string>
#include <unordered_map>
#include <vector>

#include "scene/gltf/tinygltf.h"

namespace specula::gltf {

/// Past any real use, and small enough that products of a few such numbers are finite floats.
constexpr double kLargestFactor = 1e9;

/// These give an empty value for what is absent.
const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name);
const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key);

double number(const tinygltf::Value& object, const std::string& key, double otherwise);
std::vector<double> numbers(const tinygltf::Value& object, const std::string& key);
/// -1 if it is absent.
int index(const tinygltf::Value& object, const std::string& key);

template <int Size>
glm::vec<Size, double> vector_or(const std::vector<double>& values, glm::vec<Size, double> vector) {
  for (int at = 0; at < Size && values.size() == Size; ++at) vector[at] = values[at];
  return vector;
}

/// Gives names that users can type: none empty, and no two alike.
class UniqueNames {
 public:
  /// `wanted`, or else "KIND_INDEX", with "_2", "_3", ... if that is taken.
  std::string take(const std::string& wanted, const std::string& kind, int index);

 private:
  std::unordered_map<std::string, int> uses_;
};

}  // namespace specula::gltf
