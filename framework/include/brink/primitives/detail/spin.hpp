#pragma once

#include <thread>

namespace brink::detail {

/// Waits for another core. After some microseconds it calls `idle()` and offers its own core
/// between polls, in case the other has none. It never sleeps, which would cost 50 microseconds.
template <class Done, class Idle>
void spin_until(Done done, Idle idle) {
  for (unsigned polls = 0; !done(); ++polls) {
    if (polls >= 256) {
      idle();
      std::this_thread::yield();
    }
#ifdef __x86_64__
    asm volatile("pause");
#endif
  }
}

}  // namespace brink::detail
