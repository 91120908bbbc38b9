#pragma once

#include <cstddef>
#include <functional>

namespace brink::io {

/// Calls `task(i)` for each i below `count`, on at most `threads` threads. Task 0 runs on the
/// calling thread. No task may communicate. If some throw, the lowest one's exception is rethrown.
void parallel_for(int threads, std::size_t count, const std::function<void(std::size_t)>& task);

/// Whether the caller is a task of a `parallel_for` that has several threads.
bool is_among_threads();

}  // namespace brink::io
