// Draws a job with Mesa's llvmpipe, through OSMesa.
#include "gl_renderer.h"
#include "stopwatch.h"

namespace specula::bench {
namespace {

Phases draw(const LoadedJob& job, const std::filesystem::path& out) {
  start_opengl();
  Stopwatch watch;
  GlRenderer renderer(job);
  glFinish();
  Phases phases{.build = watch.lap()};

  renderer.draw_shadows();
  for (const JobView& view : job.views) {
    const std::uint8_t* pixels = renderer.draw(view);
    watch.lap();
    save_picture(out, view, job.size, pixels);
    phases.write += watch.lap();
  }

  // llvmpipe compiles its shaders as it first draws. A second drawing gives the time without that.
  renderer.draw_shadows();
  for (const JobView& view : job.views) renderer.draw(view);
  phases.render = phases.repeated = watch.lap();
  return phases;
}

}  // namespace
}  // namespace specula::bench

int main(int count, char** arguments) { return specula::bench::run_driver(count, arguments, specula::bench::draw); }
