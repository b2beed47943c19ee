#include "job.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include <fstream>
#include <span>

namespace {

/// A GLM vector or matrix as a flat list of numbers, a matrix by columns.
template <class Value>
struct FlatList {
  static constexpr std::size_t kCount = sizeof(Value) / sizeof(typename Value::value_type);

  static void to_json(nlohmann::json& list, const Value& value) {
    for (const auto number : std::span(glm::value_ptr(value), kCount)) list.push_back(number);
  }
  static void from_json(const nlohmann::json& list, Value& value) {
    for (std::size_t index = 0; index < kCount; ++index) list.at(index).get_to(glm::value_ptr(value)[index]);
  }
};

}  // namespace

namespace nlohmann {

template <>
struct adl_serializer<glm::ivec2> : FlatList<glm::ivec2> {};
template <>
struct adl_serializer<glm::vec3> : FlatList<glm::vec3> {};
template <>
struct adl_serializer<glm::mat4> : FlatList<glm::mat4> {};

}  // namespace nlohmann

namespace specula::bench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobMaterial, type, color, ior, texture, cut_out)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobObject, mesh, material, world_from_mesh, shadow)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobLight, directional, vector, color)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(JobView, name, eye, forward, up, fov)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Job, size, samples, depth, sky, ambient, meshes, materials, objects, lights, views,
                                   features, sources)

Job read_job(const std::filesystem::path& folder) {
  return nlohmann::json::parse(std::ifstream(folder / "job.json")).get<Job>();
}

void write_job(const Job& job, const std::filesystem::path& folder) {
  std::ofstream file(folder / "job.json");
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file << nlohmann::json(job) << std::endl;
}

}  // namespace specula::bench
