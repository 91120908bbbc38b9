#pragma once

#include "brink/profile/events.hpp"

namespace brink::detail {

using EventSink = void (*)(const events::Event&);

/// Passes events of the `wanted` types to `sink`, and unhooks the rest. A beginning and its end
/// are hooked together.
void hook_events(events::Types wanted, EventSink sink);

}  // namespace brink::detail
