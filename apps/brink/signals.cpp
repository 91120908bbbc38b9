#include "signals.hpp"

#include <atomic>
#include <csignal>

namespace brink::app {
namespace {

// Atomic, because a handler may run on any thread.
static_assert(std::atomic<bool>::is_always_lock_free);
std::atomic<bool> save_signalled = false;
std::atomic<bool> stop_signalled = false;

void on_save_signal(int) { save_signalled = true; }
void on_stop_signal(int) { stop_signalled = true; }

}  // namespace

void catch_save_signal() { std::signal(SIGUSR1, on_save_signal); }

bool take_save_request() { return save_signalled.exchange(false); }

StopSignals::StopSignals()
    : on_terminate_(std::signal(SIGTERM, on_stop_signal)),
      on_interrupt_(std::signal(SIGINT, on_stop_signal)) {}

StopSignals::~StopSignals() {
  std::signal(SIGTERM, on_terminate_);
  std::signal(SIGINT, on_interrupt_);
}

bool stop_requested() { return stop_signalled; }

}  // namespace brink::app
