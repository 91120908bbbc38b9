#pragma once

#include "brink/cli/record.hpp"
#include "brink/comm/comm.hpp"

namespace brink::detail {

/// Kokkos, from start to end, with each rank on its own share of its node's cores and GPUs.
class KokkosSession {
 public:
  explicit KokkosSession(const Comm& world);
  ~KokkosSession();
  KokkosSession(const KokkosSession&) = delete;
  KokkosSession& operator=(const KokkosSession&) = delete;

  /// The hosts, ranks, threads and devices.
  const Record& description() const { return description_; }

 private:
  Record description_;
};

}  // namespace brink::detail
