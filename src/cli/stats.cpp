#include "cli/stats.h"

#include <tbb/task_arena.h>

#include <fstream>

#include "base/isa.h"
#include "cli/json.h"
#include "render/renderer.h"

namespace specula {
namespace {

/// Not getrusage's figure, which starts from that of the process that started this one.
std::uint64_t peak_memory_bytes() {
  std::ifstream status("/proc/self/status");
  std::uint64_t kibibytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kibibytes;
  }
  return kibibytes * 1024;
}

}  // namespace

void Stats::enter(Stage stage) {
  const Clock::time_point now = Clock::now();
  seconds_[static_cast<std::size_t>(stage_)] += std::chrono::duration<double>(now - entered_).count();
  stage_ = stage;
  entered_ = now;
}

void Stats::count(const std::string& name, std::uint64_t amount) { counts_[name] += amount; }

void Stats::count(const WorldCounts& world) {
  count("triangles", world.triangles);
  count("instanced_triangles", world.instanced_triangles);
  count("instances", world.instances);
  count("mirrors", world.mirrors);
  count("probes", world.probes);
}

void Stats::count_picture(glm::ivec2 size) {
  count("pictures", 1);
  count("pixels", std::uint64_t{1} * size.x * size.y);
}

std::string Stats::json() {
  enter(stage_);
  const auto& [load, build, render, write] = seconds_;
  return file_text({{"seconds", {{"load", load}, {"build", build}, {"render", render}, {"write", write}}},
                    {"threads", tbb::this_task_arena::max_concurrency()},
                    {"isa", kIsaNames[static_cast<int>(active_isa())]},
                    {"counts", counts_},
                    {"peak_memory_bytes", peak_memory_bytes()}});
}

}  // namespace specula
