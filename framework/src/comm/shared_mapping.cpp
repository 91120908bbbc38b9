#include "comm/shared_mapping.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <random>
#include <string>

namespace brink::detail {
namespace {

std::shared_ptr<std::byte> map(std::size_t size, int flags, int file) {
  void* const memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, file, 0);
  if (memory == MAP_FAILED) return nullptr;
  return {static_cast<std::byte*>(memory), [size](std::byte* start) { munmap(start, size); }};
}

/// Negative if this rank could not open it. The name is gone again by the time that this returns.
int open_on_all(const Comm& comm, std::size_t size) {
  std::string name = fmt::format("/brink-{}-{}", getpid(), std::random_device()());
  int file = comm.is_root() ? shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600) : -1;
  const bool created = file >= 0;
  std::string sized = created && ftruncate(file, static_cast<off_t>(size)) == 0 ? name : "";
  comm.broadcast(sized);
  if (!comm.is_root() && !sized.empty()) file = shm_open(sized.c_str(), O_RDWR, 0);
  comm.barrier();
  if (created) shm_unlink(name.c_str());
  return file;
}

/// Taking the pages now turns a full /dev/shm into a refusal, and not into a SIGBUS later. Ranks
/// can populate at the same time, from Linux 5.14 on, whereas they allocate one after another.
bool take_pages(int file, std::byte* memory, std::size_t first, std::size_t end) {
  constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older C libraries lack.
  first -= first % sysconf(_SC_PAGESIZE);
  return madvise(memory + first, end - first, populate_write) == 0 ||
         posix_fallocate(file, static_cast<off_t>(first), static_cast<off_t>(end - first)) == 0;
}

}  // namespace

std::shared_ptr<std::byte> map_on_node(const Comm& comm, std::size_t bytes) {
  const std::size_t size = bytes * comm.size();
  if (comm.size() == 1) {
    auto memory = map(size, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (memory) madvise(memory.get(), size, MADV_HUGEPAGE);
    return memory;
  }
  const int file = open_on_all(comm, size);
  const auto memory = file >= 0 ? map(size, MAP_SHARED, file) : nullptr;
  const std::size_t first = bytes * comm.rank();
  const bool usable = memory && take_pages(file, memory.get(), first, first + bytes);
  if (file >= 0) close(file);
  return comm.any(!usable) ? nullptr : memory;
}

}  // namespace brink::detail
