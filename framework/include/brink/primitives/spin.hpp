#pragma once

#include <thread>

namespace brink {

/// Waits for another core. After some microseconds it calls `idle()` and offers its own core
/// between looks, in case the other has none. It never sleeps, which would cost 50 microseconds.
template <class Done, class Idle>
void spin_until(Done done, Idle idle) {
  for (unsigned looks = 0; !done(); ++looks) {
    if (looks >= 256) {
      idle();
      std::this_thread::yield();
    }
#ifdef __x86_64__
    asm volatile("pause");
#endif
  }
}

}  // namespace brink
