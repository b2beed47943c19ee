// A scene as the peers get it: a folder with job.json, and the meshes and textures that it names.
#pragma once

#include <glm/glm.hpp>

#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace specula::bench {

struct JobMaterial {
  std::string type = "diffuse";  ///< Or "mirror" or "refract".
  glm::vec3 color{1};            ///< Of those two, the tint.
  float ior = 1;
  std::string texture;  ///< A PNG file, or empty.
  bool cut_out = false;
};

struct JobObject {
  int mesh = 0, material = 0;
  glm::mat4 world_from_mesh{1};
  bool shadow = true;
};

struct JobLight {
  bool directional = true;
  glm::vec3 vector{0};  ///< The direction that the light travels, or else its position.
  glm::vec3 color{1};   ///< Times the intensity.
};

struct JobView {
  std::string name;  ///< Its picture is NAME.png.
  glm::vec3 eye{0}, forward{0, 0, -1}, up{0, 1, 0};
  float fov = 45;  ///< Vertical, in degrees.
};

struct Job {
  glm::ivec2 size{1};
  int samples = 1, depth = 1;
  glm::vec3 sky{0}, ambient{0};
  /// Each is both NAME.obj, whose corners have one index for all their values, and POV-Ray's NAME.inc.
  std::vector<std::string> meshes;
  std::vector<JobMaterial> materials;
  std::vector<JobObject> objects;
  std::vector<JobLight> lights;
  std::vector<JobView> views;
  /// What a peer must be able to draw, beyond diffuse colours under one sun, such as "a mirror".
  std::set<std::string> features;
  std::vector<std::string> sources;  ///< The files that the job was made from.
};

Job read_job(const std::filesystem::path& folder);
void write_job(const Job& job, const std::filesystem::path& folder);

}  // namespace specula::bench
