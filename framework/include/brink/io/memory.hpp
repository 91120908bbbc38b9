#pragma once

#include <cstdint>
#include <string>

#include "brink/comm/comm.hpp"

namespace brink {

/// Collective. Throws an InputError that begins with `what` if the ranks of some node, needing
/// `bytes` each, would need more memory than the node or the job's control group has.
void require_memory(const Comm& comm, double bytes, const std::string& what);

/// For people: "1.5 GiB".
std::string readable_bytes(double bytes);

}  // namespace brink
