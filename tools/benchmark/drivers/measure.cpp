// bench_measure RESULT.json LIMIT COMMAND...: runs a command, and writes its wall-clock time and peak memory. Unless
// LIMIT is 0, it stops the command after that many seconds, and says so in the result.
//
// A child's peak memory starts at that of the process that started it, so the starter has to be this small.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "stopwatch.h"

namespace {

pid_t child = 0;
volatile std::sig_atomic_t stopped = 0;

void stop_child(int /*signal*/) {
  stopped = 1;
  kill(child, SIGKILL);
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 4) {
    std::fputs("usage: bench_measure RESULT.json LIMIT COMMAND...\n", stderr);
    return 2;
  }
  specula::bench::Stopwatch watch;
  if (const int failure = posix_spawnp(&child, arguments[3], nullptr, nullptr, arguments + 3, environ)) {
    std::fprintf(stderr, "%s: %s\n", arguments[3], std::strerror(failure));
    return 2;
  }
  std::signal(SIGALRM, stop_child);
  alarm(std::atoi(arguments[2]));
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const double seconds = watch.lap();
  alarm(0);

  std::FILE* result = std::fopen(arguments[1], "w");
  if (result == nullptr) {
    std::perror(arguments[1]);
    return 2;
  }
  std::fprintf(result, "{\"seconds\": %.6f, \"peak_bytes\": %ld, \"stopped\": %d}\n", seconds, usage.ru_maxrss * 1024,
               stopped);
  std::fclose(result);
  if (stopped != 0) return 0;
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
