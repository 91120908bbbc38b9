#include "io/ids/number_ids.hpp"

#include <algorithm>
#include <iterator>

#include "brink/profile/region.hpp"
#include "io/edges.hpp"
#include "io/parallel.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

void append_blocks(std::vector<EdgeBlock>& blocks, std::span<EdgeBlock> more) {
  std::ranges::move(more, std::back_inserter(blocks));
}

Dictionary number_as_range(const Comm& comm, IdSpan span, std::span<EdgeBlock> edges, int threads) {
  subtract_from_ends(edges, span.least, threads);
  return Dictionary::range(comm, span.least, span.greatest - span.least + 1, false);
}

bool covers(IdSpan outer, IdSpan inner) {
  return inner.least >= outer.least && inner.greatest <= outer.greatest;
}

IdSpan span_of_ends(const Comm& comm, std::span<EdgeSink* const> sinks) {
  IdSpan span;
  for (const EdgeSink* sink : sinks) {
    for (const IdSpan end : sink->spans()) span.include(end);
  }
  return span.on_all_ranks(comm);
}

void number_integer_ids(const Comm& comm, const ParsedIds& parsed, int threads, GraphInput& graph) {
  graph.edges = take_all_blocks(parsed.edges, threads);
  std::vector<EdgeBlock> listed = take_all_blocks(parsed.vertices, threads);
  const IdSpan edge_span = span_of_ends(comm, parsed.edges);
  const IdSpan listed_span = span_of_ends(comm, parsed.vertices);
  std::optional<IdSpan> range = parsed.range;
  if (range && !covers(*range, listed_span)) range.reset();
  if (!range && listed_span.least <= listed_span.greatest) {
    // Listed ids without a gap spare the edges a hash table.
    std::vector<EdgeBlock> copy = listed;
    const std::uint64_t distinct = number_integers(comm, copy, threads).size();
    if (distinct - 1 == listed_span.greatest - listed_span.least) range = listed_span;
  }
  if (range && covers(*range, edge_span)) {
    require_graph_memory(comm, parsed.origin.input, range->greatest - range->least, 0, false);
    graph.ids = number_as_range(comm, *range, graph.edges, threads);
  } else if (listed_span.least > listed_span.greatest) {
    graph.ids = number_integers_within(comm, edge_span, graph.edges, threads);
  } else {
    const std::size_t edge_blocks = graph.edges.size();
    append_blocks(graph.edges, listed);
    graph.ids = number_integers(comm, graph.edges, threads);
    graph.edges.resize(edge_blocks);
  }
}

Strings as_signed_keys(const Strings& names) {
  Strings keys;
  for (std::size_t i = 0; i < names.size(); ++i) {
    keys.push_back(IntegerKey(to_integer<std::int64_t>(names[i]).value_or(0)).text());
  }
  return keys;
}

void number_names(const Comm& comm, const ParsedIds& parsed, std::span<EdgeSink* const> sinks,
                  int threads, GraphInput& graph) {
  std::vector<std::vector<EdgeBlock>> blocks(sinks.size());
  std::vector<KeyedBlocks> parts(sinks.size());
  comm.run_and_share_errors([&] {
    parallel_for(threads, sinks.size(), [&](std::size_t i) {
      sinks[i]->switch_to_names();
      blocks[i] = sinks[i]->take_blocks();
      parts[i] = {sinks[i]->take_names(), blocks[i]};
    });
  });
  const bool are_signed =
      all_pass(comm, parts, [](auto id) { return to_exact_integer<std::int64_t>(id).has_value(); });
  if (are_signed) {
    parallel_for(threads, parts.size(),
                 [&](std::size_t i) { parts[i].keys = as_signed_keys(parts[i].keys); });
  } else if (!parsed.is_literal) {
    refuse_damaged_numbers(comm, parts, parsed.origin);
  }
  graph.ids = number_keys(comm, are_signed ? IdKind::signed_keys : IdKind::names, std::move(parts),
                          threads);
  for (std::size_t i = 0; i < parsed.edges.size(); ++i) append_blocks(graph.edges, blocks[i]);
}

}  // namespace

std::vector<EdgeBlock> take_all_blocks(std::span<EdgeSink* const> sinks, int threads) {
  const auto filled = std::ranges::count_if(sinks, [](auto* sink) { return sink->size() > 0; });
  std::vector<std::vector<EdgeBlock>> taken(sinks.size());
  parallel_for(std::min<int>(threads, filled), sinks.size(),
               [&](std::size_t i) { taken[i] = sinks[i]->take_blocks(); });
  std::vector<EdgeBlock> blocks;
  for (std::vector<EdgeBlock>& more : taken) append_blocks(blocks, more);
  return blocks;
}

void number_ids(const Comm& comm, const ParsedIds& parsed, int threads, GraphInput& graph) {
  const Region region("number ids");
  std::vector<EdgeSink*> sinks = parsed.edges;
  sinks.insert(sinks.end(), parsed.vertices.begin(), parsed.vertices.end());
  if (comm.any(std::ranges::any_of(sinks, &EdgeSink::has_names))) {
    number_names(comm, parsed, sinks, threads, graph);
  } else {
    number_integer_ids(comm, parsed, threads, graph);
  }
}

}  // namespace brink::io
