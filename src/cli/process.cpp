#include "cli/process.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <thread>
#include <utility>

#include "base/error.h"
#include "base/output_drafts.h"

namespace specula {
namespace {

/// Those that the caller has us ignore, as nohup does, are left out.
sigset_t ending_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  return signals;
}

/// Dies of the signal itself, so that a shell's loop stops too.
void wait_for_signal(sigset_t signals) {
  int number = 0;
  sigwait(&signals, &number);
  OutputDrafts::abandon_all();
  print_message("interrupted: no unfinished file was left");
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(number);
  // The first process of a container cannot be killed by its own signal.
  std::_Exit(128 + number);
}

void report(const std::exception_ptr& uncaught) {
  try {
    std::rethrow_exception(uncaught);
  } catch (const std::exception& error) {
    print_message(message_of(error));
  }
}

/// oneTBB's workers start further workers, and nothing catches their failure to.
[[noreturn]] void end_on_uncaught_exception() {
  const std::exception_ptr uncaught = std::current_exception();
  OutputDrafts::abandon_all();
  if (!uncaught) std::abort();
  try {
    report(uncaught);
  } catch (const std::bad_alloc&) {
    // There was none left even for the message.
    std::fputs("out of memory\n", stderr);
  }
  std::_Exit(static_cast<int>(Status::failed));
}

}  // namespace

void guard_process() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_terminate(end_on_uncaught_exception);
  const sigset_t signals = ending_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  try {
    std::thread(wait_for_signal, signals).detach();
  } catch (const std::system_error& error) {
    throw Error("cannot start a thread: " + error.code().message());
  }
}

Status run_on_threads(std::optional<int> threads, const std::function<Status()>& command) {
  if (!threads) return command();
  // The limit lets oneTBB go above the core count, and the arena makes it do so.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, *threads);
  return tbb::task_arena(*threads).execute(command);
}

void keep_until_exit(std::shared_ptr<const void> value) {
  using Kept = std::shared_ptr<const void>;
  static Kept kept;
  kept = std::make_shared<std::pair<Kept, Kept>>(kept, std::move(value));
}

void end_process(Status status) {
#ifdef SPECULA_SANITIZED
  std::exit(static_cast<int>(status));
#else
  std::_Exit(static_cast<int>(status));
#endif
}

}  // namespace specula
