#include "profile/memory_gauge.hpp"

#include <sys/resource.h>
#include <unistd.h>

namespace brink::detail {

std::uint64_t MemoryGauge::sample() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto peak = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
  if (peak > record_) return record_ = peak;

  std::uint64_t mapped_pages = 0;
  std::uint64_t resident_pages = 0;
  statm_.seekg(0) >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

}  // namespace brink::detail
