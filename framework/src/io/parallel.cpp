#include "io/parallel.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <filesystem>
#include <thread>
#include <vector>

#include "io/string_utils.hpp"

namespace brink::io {
namespace {

thread_local bool among_threads = false;

/// The cores on which some thread of this process may run.
cpu_set_t cores_of_process() {
  cpu_set_t all{};
  std::error_code unknown;
  for (const auto& task : std::filesystem::directory_iterator("/proc/self/task", unknown)) {
    const auto thread = to_integer<pid_t>(task.path().filename().native());
    cpu_set_t own{};
    if (thread && sched_getaffinity(*thread, sizeof own, &own) == 0) CPU_OR(&all, &all, &own);
  }
  return all;
}

/// OMP_PROC_BIND pins the calling thread to one core, and new threads would inherit that. While
/// this lives, they inherit the cores of the whole process instead.
class WideAffinity {
 public:
  WideAffinity() : known_(sched_getaffinity(0, sizeof own_, &own_) == 0) {
    static const cpu_set_t all = cores_of_process();
    if (known_) sched_setaffinity(0, sizeof all, &all);
  }
  ~WideAffinity() {
    if (known_) sched_setaffinity(0, sizeof own_, &own_);
  }
  WideAffinity(const WideAffinity&) = delete;
  WideAffinity& operator=(const WideAffinity&) = delete;

 private:
  cpu_set_t own_{};
  bool known_;
};

}  // namespace

bool is_among_threads() { return among_threads; }

void parallel_for(int threads, std::size_t count, const std::function<void(std::size_t)>& task) {
  if (threads <= 1 || count <= 1) {
    for (std::size_t i = 0; i < count; ++i) task(i);
    return;
  }
  std::vector<std::exception_ptr> failures(count);
  std::atomic<std::size_t> next = 1;
  const auto work_from = [&](std::size_t first) {
    among_threads = true;
    for (std::size_t i = first; i < count; i = next++) {
      try {
        task(i);
      } catch (...) {
        failures[i] = std::current_exception();
      }
    }
    among_threads = false;
  };
  std::vector<std::jthread> workers;
  for (const WideAffinity wide; workers.size() + 1 < std::min<std::size_t>(threads, count);) {
    workers.emplace_back([&] { work_from(next++); });
  }
  work_from(0);
  workers.clear();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace brink::io
