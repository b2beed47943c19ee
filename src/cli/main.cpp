#include "cli/command_line.h"
#include "cli/process.h"

int main(int count, char** arguments) {
  using namespace specula;
  try {
    guard_process();
    end_process(run_command_line({arguments + 1, arguments + count}));
  } catch (const std::exception& error) {
    print_message(message_of(error));
    end_process(Status::failed);
  }
}
