#include "comm/shared_mapping.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <random>
#include <string>

#include "primitives/pages.hpp"

namespace brink::detail {
namespace {

std::size_t round_up(std::size_t size) { return (size + huge_page - 1) / huge_page * huge_page; }

/// At the start of a huge page.
std::shared_ptr<std::byte> map(std::size_t size, int flags, int file) {
  const std::size_t reserved = size + huge_page;
  void* const range = mmap(nullptr, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (range == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(range);
  std::shared_ptr<std::byte> memory(static_cast<std::byte*>(range) + (round_up(address) - address),
                                    [=](std::byte*) { munmap(range, reserved); });
  const void* const mapped =
      mmap(memory.get(), size, PROT_READ | PROT_WRITE, flags | MAP_FIXED, file, 0);
  return mapped == MAP_FAILED ? nullptr : memory;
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

/// Every rank takes a fault for each page that it uses, so small ones cost more than a short
/// algorithm does. By default Linux gives shared memory huge pages only by collapsing a range that
/// has a page already. This asks for those that start in [first, end).
void ask_for_huge_pages(std::byte* memory, std::size_t first, std::size_t end) {
  for (std::size_t at = round_up(first); at < end; at += huge_page) {
    madvise(memory + at, 1, populate_write);
  }
  madvise(memory + round_up(first), round_up(end) - round_up(first), collapse);
}

/// Taking the pages now turns a full /dev/shm into a refusal, and not into a SIGBUS later. Ranks
/// can populate at the same time, whereas they allocate one after another.
bool take_pages(int file, std::byte* memory, std::size_t first, std::size_t end) {
  first -= first % sysconf(_SC_PAGESIZE);
  return madvise(memory + first, end - first, populate_write) == 0 ||
         posix_fallocate(file, static_cast<off_t>(first), static_cast<off_t>(end - first)) == 0;
}

}  // namespace

std::shared_ptr<std::byte> map_on_node(const Comm& comm, std::size_t bytes) {
  const std::size_t used = bytes * comm.size();
  const bool is_large = used >= huge_page / 4;
  const std::size_t size = is_large ? round_up(used) : used;
  if (comm.size() == 1) {
    auto memory = map(size, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    if (memory) madvise(memory.get(), size, MADV_HUGEPAGE);
    return memory;
  }
  const int file = open_on_all(comm, size);
  const auto memory = file >= 0 ? map(size, MAP_SHARED, file) : nullptr;
  const std::size_t first = bytes * comm.rank();
  if (memory && is_large) ask_for_huge_pages(memory.get(), first, first + bytes);
  if (is_large) comm.barrier();  // A small page that came first would have to be copied.
  const bool usable = memory && take_pages(file, memory.get(), first, first + bytes);
  if (file >= 0) close(file);
  return comm.any(!usable) ? nullptr : memory;
}

}  // namespace brink::detail
