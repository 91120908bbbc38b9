#pragma once

// The signals that a long job answers, as one rank has received them.

namespace brink::app {

/// From now on SIGUSR1 asks for a save, and no longer ends the process.
void catch_save_signal();

/// Whether SIGUSR1 has come since the last call.
bool take_save_request();

/// While this lives, SIGTERM and SIGINT ask for a stop, and do not end the process.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

 private:
  void (*on_terminate_)(int);
  void (*on_interrupt_)(int);
};

bool stop_requested();

}  // namespace brink::app
