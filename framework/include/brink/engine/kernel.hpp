#pragma once

// What a kernel is. docs/library.md gives the contract of each member.

#include "brink/engine/combine.hpp"
#include "brink/engine/detail/kernel_check.hpp"
#include "brink/engine/messages.hpp"

namespace brink {

template <class K>
concept Kernel = (detail::flaw_of<K>() == detail::Flaw::none);

}  // namespace brink
