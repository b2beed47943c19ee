// Runs the real `specula`, as a user would.
#pragma once

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <functional>
#include <ostream>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

#include "support/scratch_folder.h"

namespace specula {

/// A file's bytes, or none if it is missing.
inline std::string read_file(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

/// Waits for something that another process is to do. False if it has not happened after two minutes.
inline bool eventually(const std::function<bool()>& has_happened) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!has_happened()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return true;
}

struct Outcome {
  int status = -1;  ///< As a shell gives it: 128 and the signal, for a process that was killed.
  std::string out, err;

  friend std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
    return stream << "status " << outcome.status << '\n' << outcome.out << outcome.err;
  }
};

/// The program, running in `folder`. `prepare` runs in the child just before it starts, to set limits or descriptors.
class RunningProgram {
 public:
  RunningProgram(const std::filesystem::path& folder, std::vector<std::string> arguments,
                 const std::function<void()>& prepare = {}) {
    arguments.insert(arguments.begin(), SPECULA_PROGRAM);
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
    const std::filesystem::path out = logs_ / "out", err = logs_ / "err";
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("cannot fork");
    if (id_ > 0) return;
    dup2(creat(out.c_str(), DEFFILEMODE), STDOUT_FILENO);
    dup2(creat(err.c_str(), DEFFILEMODE), STDERR_FILENO);
    // A shell has its background jobs ignore this.
    std::signal(SIGINT, SIG_DFL);
    if (chdir(folder.c_str()) != 0) _exit(126);
    if (prepare) prepare();
    execv(SPECULA_PROGRAM, pointers.data());
    _exit(127);
  }
  RunningProgram(const RunningProgram&) = delete;
  RunningProgram& operator=(const RunningProgram&) = delete;
  ~RunningProgram() {
    if (id_ > 0 && kill(id_, SIGKILL) == 0) waitpid(id_, nullptr, 0);
  }

  pid_t id() const { return id_; }
  /// Its standard error so far.
  std::string err() const { return read_file(logs_ / "err"); }

  /// Waits for its end. One that hangs gives the status -1.
  Outcome finish() {
    int state = 0;
    if (!eventually([&] { return waitpid(id_, &state, WNOHANG) == id_; })) return {-1, "", err()};
    id_ = 0;
    return {WIFEXITED(state) ? WEXITSTATUS(state) : 128 + WTERMSIG(state), read_file(logs_ / "out"), err()};
  }

 private:
  ScratchFolder logs_;
  pid_t id_ = 0;
};

inline Outcome run_specula(const ScratchFolder& folder, const std::vector<std::string>& arguments,
                           const std::function<void()>& prepare = {}) {
  return RunningProgram(folder.path(), arguments, prepare).finish();
}

/// A `prepare` that sets one of setrlimit's limits, such as RLIMIT_FSIZE.
inline std::function<void()> limited(int resource, rlim_t most) {
  return [=] {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
  };
}

}  // namespace specula
