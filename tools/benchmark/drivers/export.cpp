// bench_export SCENE FOLDER render|bake [KEY=VALUE...]: reads a scene as Specula does, and writes it as a peer's job.
#include <iostream>
#include <string>
#include <vector>

#include "export_scene.h"
#include "scene/load.h"

int main(int count, char** arguments) try {
  using namespace specula;
  if (count < 4) throw Error("usage: bench_export SCENE FOLDER render|bake [KEY=VALUE...]");
  LoadLog log;
  const Scene scene = load_scene(arguments[1], {.settings = {arguments + 4, arguments + count}}, log);
  bench::Job job = bench::export_scene(scene, arguments[3] == std::string("bake"), arguments[2]);
  for (const std::filesystem::path& file : log.files()) job.sources.push_back(std::filesystem::absolute(file));
  bench::write_job(job, arguments[2]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
