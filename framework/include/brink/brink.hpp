#pragma once

// All of Brink's public interface, but for the profile's events and the test helpers.

#include "brink/algorithms/betweenness.hpp"
#include "brink/algorithms/bfs.hpp"
#include "brink/algorithms/choose.hpp"
#include "brink/algorithms/closeness.hpp"
#include "brink/algorithms/components.hpp"
#include "brink/algorithms/edge_counts.hpp"
#include "brink/algorithms/kcore.hpp"
#include "brink/algorithms/least.hpp"
#include "brink/algorithms/nearest.hpp"
#include "brink/algorithms/pagerank.hpp"
#include "brink/algorithms/sssp.hpp"
#include "brink/cli/program.hpp"
#include "brink/engine/known_steps.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/build.hpp"
#include "brink/graph/export.hpp"
#include "brink/graph/generators.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/graph/replica.hpp"
