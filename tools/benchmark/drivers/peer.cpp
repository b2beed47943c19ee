#include "peer.h"

#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <tiny_obj_loader.h>

#include <cstring>
#include <fstream>
#include <iostream>
#include <stdexcept>

#include "stopwatch.h"

namespace specula::bench {
namespace {

template <class Vector>
std::vector<Vector> grouped(const std::vector<float>& numbers) {
  const auto* first = reinterpret_cast<const Vector*>(numbers.data());
  return {first, first + numbers.size() / Vector::length()};
}

PlainMesh read_mesh(const std::filesystem::path& file) {
  tinyobj::ObjReaderConfig config;
  config.triangulate = false;
  config.vertex_color = false;
  tinyobj::ObjReader reader;
  if (!reader.ParseFromFile(file, config)) throw std::runtime_error(reader.Error());
  const tinyobj::attrib_t& values = reader.GetAttrib();
  PlainMesh mesh{grouped<glm::vec3>(values.vertices), grouped<glm::vec3>(values.normals),
                 grouped<glm::vec2>(values.texcoords)};
  const std::vector<tinyobj::index_t>& corners = reader.GetShapes().at(0).mesh.indices;
  mesh.triangles.reserve(corners.size() / 3);
  for (std::size_t first = 0; first < corners.size(); first += 3) {
    mesh.triangles.emplace_back(corners[first].vertex_index, corners[first + 1].vertex_index,
                                corners[first + 2].vertex_index);
  }
  return mesh;
}

Texels read_texture(const std::filesystem::path& file) {
  Texels texels;
  stbi_set_flip_vertically_on_load(1);
  stbi_uc* values = stbi_load(file.c_str(), &texels.size.x, &texels.size.y, nullptr, 4);
  if (values == nullptr) throw std::runtime_error(file.string() + ": " + stbi_failure_reason());
  texels.values.assign(values, values + 4 * texels.size.x * texels.size.y);
  stbi_image_free(values);
  return texels;
}

LoadedJob load_job(const std::filesystem::path& folder) {
  LoadedJob job{read_job(folder)};
  for (const std::string& name : job.meshes) job.geometry.push_back(read_mesh(folder / (name + ".obj")));
  for (const JobMaterial& material : job.materials) {
    if (material.texture.empty() || job.textures.contains(material.texture)) continue;
    job.textures[material.texture] = read_texture(folder / material.texture);
  }
  return job;
}

}  // namespace

void save_picture(const std::filesystem::path& folder, const JobView& view, glm::ivec2 size, const std::uint8_t* rgba) {
  std::vector<std::uint8_t> rgb(std::size_t{3} * size.x * size.y);
  for (std::size_t pixel = 0; pixel < rgb.size() / 3; ++pixel) std::memcpy(&rgb[3 * pixel], rgba + 4 * pixel, 3);
  const std::string file = folder / (view.name + ".png");
  stbi_flip_vertically_on_write(1);
  if (stbi_write_png(file.c_str(), size.x, size.y, 3, rgb.data(), 0) == 0) {
    throw std::runtime_error(file + ": cannot be written");
  }
}

int run_driver(int count, char** arguments, Driver driver) try {
  if (count != 3) throw std::runtime_error("give a job's folder and a folder for its pictures");
  const std::filesystem::path out = arguments[2];
  Stopwatch watch;
  const LoadedJob job = load_job(arguments[1]);
  const double load = watch.lap();
  const Phases phases = driver(job, out);
  std::ofstream(out / "stats.json") << R"({"seconds": {"load": )" << load << R"(, "build": )" << phases.build
                                    << R"(, "render": )" << phases.render << R"(, "write": )" << phases.write
                                    << R"(, "repeated": )" << phases.repeated << "}}\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}

}  // namespace specula::bench
