// bench_measure RESULT.json COMMAND...: runs a command, and writes its wall-clock time and peak memory.
//
// A child's peak memory starts at that of the process that started it, so the starter has to be this small.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "stopwatch.h"

int main(int count, char** arguments) {
  if (count < 3) {
    std::fputs("usage: bench_measure RESULT.json COMMAND...\n", stderr);
    return 2;
  }
  specula::bench::Stopwatch watch;
  pid_t child = 0;
  if (const int failure = posix_spawnp(&child, arguments[2], nullptr, nullptr, arguments + 2, environ)) {
    std::fprintf(stderr, "%s: %s\n", arguments[2], std::strerror(failure));
    return 2;
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const double seconds = watch.lap();

  std::FILE* result = std::fopen(arguments[1], "w");
  if (result == nullptr) {
    std::perror(arguments[1]);
    return 2;
  }
  std::fprintf(result, "{\"seconds\": %.6f, \"peak_bytes\": %ld}\n", seconds, usage.ru_maxrss * 1024);
  std::fclose(result);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
