#pragma once

// The operations that each back end does in its own way. Every phase is written in these.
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
//   RowReducer                    combines, for each of 32 rows, all messages from the frontier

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
#include "brink/engine/detail/cuda/reduce_row.hpp"
#else
#include "brink/engine/detail/portable/claim.hpp"
#include "brink/engine/detail/portable/expand.hpp"
#include "brink/engine/detail/portable/find_parent.hpp"
#include "brink/engine/detail/portable/reduce_row.hpp"
#endif
