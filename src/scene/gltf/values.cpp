#include "scene/gltf/values.h"

#include <algorithm>
#include <climits>

namespace specula::gltf {
namespace {

const tinygltf::Value& nothing() {
  static const tinygltf::Value value;
  return value;
}

}  // namespace

const tinygltf::Value& extension(const tinygltf::ExtensionMap& extensions, const std::string& name) {
  const auto found = extensions.find(name);
  return found == extensions.end() ? nothing() : found->second;
}

const tinygltf::Value& member(const tinygltf::Value& object, const std::string& key) {
  return object.Has(key) ? object.Get(key) : nothing();
}

double number(const tinygltf::Value& object, const std::string& key, double otherwise) {
  const tinygltf::Value& value = member(object, key);
  return value.IsNumber() ? value.GetNumberAsDouble() : otherwise;
}

std::vector<double> numbers(const tinygltf::Value& object, const std::string& key) {
  const tinygltf::Value& array = member(object, key);
  std::vector<double> values(array.ArrayLen());
  for (std::size_t at = 0; at < values.size(); ++at) values[at] = array.Get(static_cast<int>(at)).GetNumberAsDouble();
  return values;
}

int index(const tinygltf::Value& object, const std::string& key) {
  return static_cast<int>(std::clamp<double>(number(object, key, -1), INT_MIN, INT_MAX));
}

std::string UniqueNames::take(const std::string& wanted, const std::string& kind, int index) {
  const std::string stem = wanted.empty() ? kind + "_" + std::to_string(index) : wanted;
  std::string name = stem;
  while (!uses_.emplace(name, 1).second) name = stem + "_" + std::to_string(++uses_[stem]);
  return name;
}

}  // namespace specula::gltf
