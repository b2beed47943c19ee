#include "cli/render_command.h"

#include <fmt/core.h>

#include "cli/file_watch.h"
#include "cli/output_format.h"
#include "cli/process.h"
#include "cli/progress_bar.h"
#include "cli/render_plan.h"
#include "cli/view_files.h"

namespace specula {
namespace {

Shot shot_for(const Scene& scene, const RenderTask& task, const RenderOptions& options, const Job& job) {
  Shot shot = camera_shot(scene, options.size);
  const glm::ivec2 size = shot.view.size;
  if (options.region && glm::any(glm::greaterThan(options.region->corner + options.region->size, size))) {
    throw Error({task.input.string()}, fmt::format("--region reaches outside the {}x{} picture", size.x, size.y));
  }
  shot.region = options.region;
  if (stores_light(task.format)) shot.display.reset();
  if (shot.transparent && !stores_alpha(task.format)) {
    job.warn({task.output.string()}, "this format has no alpha, so the sky shows; PNG and EXR can be transparent");
    shot.transparent = false;
  }
  return shot;
}

/// Writes the task's files to `files`, but does not commit them.
void render_task(const RenderTask& task, const RenderOptions& options, bool is_last, Job& job, OutputFiles& files) {
  const auto scene = std::make_shared<const Scene>(job.load_scene(task.input));
  const Shot shot = shot_for(*scene, task, options, job);
  files.reserve(task.output);
  if (task.views) files.reserve_folder(*task.views);

  const auto renderer = std::make_shared<const Renderer>(*scene, std::span(&shot, 1));
  job.stats().enter(Stage::render);
  const auto frame = std::make_shared<const Frame>(
      renderer->render(shot, ProgressBar(task.input.string(), options.common.quiet).part()));
  std::vector<InnerView> views = task.views ? renderer->inner_views(shot) : std::vector<InnerView>();

  job.stats().enter(Stage::write);
  files.write(task.output, encode_picture(frame->picture, task.format));
  if (task.views && views.empty()) job.note("--views: the camera sees no mirror, probe, camera texture or glass");
  if (task.views) write_views(std::move(views), *task.views, files);

  job.stats().count(renderer->counts());
  job.stats().count_picture(shot.region ? shot.region->size : shot.view.size);
  if (is_last && !options.watch) {
    keep_until_exit(scene);
    keep_until_exit(renderer);
    keep_until_exit(frame);
  }
}

/// Renders each task. One that fails is reported, and does not stop the rest.
class Batch {
 public:
  Batch(const RenderOptions& options, Job& job) : options_(options), job_(job) {}

  Status run(const std::vector<RenderTask>& tasks) {
    for (const RenderTask& task : tasks) attempt(task, [&] { render(task, &task == &tasks.back()); });
    for (const Held& held : held_) attempt(*held.task, [&] { commit(*held.task, *held.files); });
    held_.clear();
    if (written_ > 0) job_.finish();
    return written_ == tasks.size() ? Status::done : Status::failed;
  }

 private:
  struct Held {
    const RenderTask* task;
    std::unique_ptr<OutputFiles> files;
  };

  void attempt(const RenderTask& task, const std::function<void()>& step) const {
    try {
      step();
    } catch (const std::exception& error) {
      print_message(message_of(error));
      if (options_.inputs.size() > 1) print_message(describe({task.input.string()}, "no picture was written"));
    }
  }

  void render(const RenderTask& task, bool is_last) {
    auto files = std::make_unique<OutputFiles>(job_.ledger());
    render_task(task, options_, is_last, job_, *files);
    // A later input may turn out to read a file that this one would replace.
    if (!is_last && files->replaces_files()) {
      held_.push_back({&task, std::move(files)});
    } else {
      commit(task, *files);
    }
  }

  void commit(const RenderTask& task, OutputFiles& files) {
    job_.stats().enter(Stage::write);
    files.commit();
    ++written_;
    if (task.output != kStandardOutput) job_.note(fmt::format("{} -> {}", task.input.string(), task.output.string()));
  }

  const RenderOptions& options_;
  Job& job_;
  std::vector<Held> held_;
  std::size_t written_ = 0;
};

[[noreturn]] void render_on_every_change(const std::vector<RenderTask>& tasks, const RenderOptions& options) {
  FileWatch watch({options.inputs.begin(), options.inputs.end()});
  while (true) {
    Job job(options.common);
    Batch(options, job).run(tasks);
    job.note("watching for changes; Ctrl-C stops");
    watch.wait_for_change(job.inputs());
  }
}

}  // namespace

Status run_render(const RenderOptions& options) {
  const std::vector<RenderTask> tasks = plan_renders(options);
  if (options.watch) render_on_every_change(tasks, options);
  Job job(options.common);
  return Batch(options, job).run(tasks);
}

}  // namespace specula
