#pragma once

// The operations that each back end does in its own way. Every phase is written in these. What
// `cuda` and `portable` do alike is in `device`.
//
// expand.hpp
//   scan_degrees(launcher, ...)   finds where each frontier row's arcs begin, among them all
//   expand_frontier(...)          calls `target.try_arc(arc, message)` for the frontier's arcs
// claim.hpp
//   claim_targets(...)            visits the unvisited targets of the frontier's arcs
//   claim_updates(...)            visits the unvisited targets of updates from other ranks
// find_parent.hpp
//   ParentFinder                  finds, for each of 32 rows, one arc from the frontier
// reduce_row.hpp
//   RowReducer                    combines the frontier's messages on 32 rows, or on a segment
// relay.hpp, only where `tuning::can_relay`
//   expand_and_relay(...)         combines the frontier's messages, and passes the better ones on
// sweep.hpp, only where not `tuning::sweeps_need_barriers`
//   sweep_without_barriers(...)   launches some levels of a LevelSweep

#include "brink/primitives/detail/backend.hpp"

#if defined(BRINK_BACKEND_CPU)
#include "brink/engine/detail/cpu/claim.hpp"
#include "brink/engine/detail/cpu/expand.hpp"
#include "brink/engine/detail/cpu/find_parent.hpp"
#include "brink/engine/detail/cpu/reduce_row.hpp"
#elif defined(BRINK_BACKEND_CUDA)
#include "brink/engine/detail/cuda/claim.hpp"
#include "brink/engine/detail/cuda/expand.hpp"
#include "brink/engine/detail/cuda/find_parent.hpp"
#include "brink/engine/detail/cuda/relay.hpp"
#include "brink/engine/detail/cuda/sweep.hpp"
#include "brink/engine/detail/device/claim_updates.hpp"
#include "brink/engine/detail/device/reduce_row.hpp"
#else
#include "brink/engine/detail/device/claim_updates.hpp"
#include "brink/engine/detail/device/reduce_row.hpp"
#include "brink/engine/detail/portable/claim.hpp"
#include "brink/engine/detail/portable/expand.hpp"
#include "brink/engine/detail/portable/find_parent.hpp"
#endif
