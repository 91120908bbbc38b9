#include "algorithms/second_neighbours.hpp"

#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "brink/comm/detail/even_split.hpp"

namespace brink::detail {
namespace {

/// The row's second neighbour, or `v` if it has none.
KOKKOS_INLINE_FUNCTION Column second_neighbour(const CsrView& csr, std::uint32_t row, Column v) {
  const EllSlice& first = csr.first_neighbours;
  const std::uint32_t entry = first.depth > 1
                                  ? first.entries[first.pitch + row]
                                  : csr.column(csr.begin(Row{row}) + 1) |  // Rows are padded.
                                        -std::uint32_t{csr.length(Row{row}) < 2};
  return entry != no_index ? Column{entry} : v;
}

/// Makes the root the parent of each of these columns. A batch's reads do not depend on each other,
/// and take no branch.
void point_to_roots(const UnionFind sets, std::uint32_t first, std::uint32_t end) {
  constexpr std::uint32_t batch = 256;
  std::array<std::uint32_t, batch> unfinished;
  for (; first < end; first += batch) {
    std::uint32_t count = min(batch, end - first);
    std::iota(unfinished.begin(), unfinished.begin() + count, first);
    while (count != 0) {
      for (const std::uint32_t v : std::span(unfinished).first(std::exchange(count, 0))) {
        const Column ancestor = sets.above(sets.above(Column{v}));
        sets.cell(v).store(ancestor | -std::uint32_t{ancestor == v});
        unfinished[count] = v;
        count += sets.above(ancestor) != ancestor;
      }
    }
  }
}

/// One thread's pairs of sets that are still to be joined, each as two of their columns.
class PairList {
 public:
  explicit PairList(std::uint64_t* room) : pairs_(room) {}

  std::uint64_t size() const { return size_; }

  /// Takes the columns above `a` and `b`, unless those are the same.
  void add_parents(const UnionFind& sets, Column a, Column b) {
    const std::uint64_t one = sets.above(a);
    const std::uint64_t other = sets.above(b);
    pairs_[size_] = max(one, other) << 32 | min(one, other);
    size_ += one != other;
  }

  void move_to_parents(const UnionFind sets) {
    for (const std::uint64_t pair : std::span(pairs_, std::exchange(size_, 0))) {
      add_parents(sets, high(pair), low(pair));
    }
  }

  /// Calls `visit(higher column, lower column)`.
  template <class Visit>
  void for_each(const UnionFind sets, Visit visit) const {
    for (std::uint64_t i = 0; i < size_; ++i) {
      prefetch_to_write(sets.cells + high(pairs_[min(i + UnionFind::lookahead / 2, size_ - 1)]));
      visit(high(pairs_[i]), low(pairs_[i]));
    }
  }

 private:
  static Column high(std::uint64_t pair) { return Column(pair >> 32); }
  static Column low(std::uint64_t pair) { return Column(pair); }

  std::uint64_t* pairs_;
  std::uint64_t size_ = 0;
};

}  // namespace

void join_second_neighbours(const UnionFind sets, const Graph& graph) {
  const LocalIndexing indexing = graph.storage().indexing();
  const CsrView out = graph.storage().out.view();
  const std::uint32_t count = indexing.owned_connected();
  constexpr std::uint32_t lookahead = UnionFind::lookahead;
  const bool looks_ahead = lookahead != 0 && !graph.storage().space->has_locality();
  for_each_index(
      "brink::join_second_neighbours", count, KOKKOS_LAMBDA(std::uint32_t i) {
        const Column v = indexing.column(LocalIndex{i});
        if (looks_ahead && i + lookahead < count) {
          sets.prefetch(sets.above(Column{v + lookahead}));
          sets.prefetch(second_neighbour(out, i + lookahead, v));
          sets.prefetch(sets.above(second_neighbour(out, i + lookahead / 2, v)));
        }
        sets.join(sets.find(v), second_neighbour(out, i, v));
      });
}

// The rounds are Shiloach and Vishkin's (1982): hook roots below roots, and shorten the paths.
void hook_second_neighbours(const UnionFind sets, const Graph& graph, std::uint64_t* scratch) {
  constexpr unsigned most_rounds = 4;
  const LocalIndexing indexing = graph.storage().indexing();
  const std::uint64_t few_pairs =
      indexing.column_count / 8;  // These seldom get in each other's way.
  const CsrView out = graph.storage().out.view();
  const Comm& comm = graph.storage().grid().column.comm();
  const int threads = concurrency();
  const EvenSplit split(indexing.owned_connected(), threads);
  std::vector<PairList> lists;
  lists.reserve(threads);
  for (int thread = 0; thread < threads; ++thread)
    lists.emplace_back(scratch + split.begin(thread));

  /// Returns the number of pairs on all ranks, once all are done.
  const auto on_all_threads = [&](const auto& work) {
    for_each_on_host("brink::hook_second_neighbours", threads, [&](int thread) {
      PairList pairs = lists[thread];  // A copy, since the lists share cache lines.
      work(pairs, split.begin(thread), split.end(thread));
      lists[thread] = pairs;
    });
    std::uint64_t left = 0;
    for (const PairList& pairs : lists) left += pairs.size();
    return comm.sum(left);
  };
  const auto shorten = [&](PairList&, std::uint32_t first, std::uint32_t end) {
    point_to_roots(sets, indexing.column(LocalIndex{first}), indexing.column(LocalIndex{end}));
  };

  on_all_threads(shorten);
  std::uint64_t left = on_all_threads([&](PairList& pairs, std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t i = first; i < end; ++i) {
      const Column v = indexing.column(LocalIndex{i});
      pairs.add_parents(sets, v, second_neighbour(out, i, v));
    }
  });
  for (unsigned round = 0; round < most_rounds && left > few_pairs; ++round) {
    // Of several hooks for one root any may win, since the others' pairs stay listed.
    on_all_threads([&](PairList& pairs, auto...) {
      pairs.for_each(sets, [&](Column high, Column low) { sets.cell(high).store(low); });
    });
    on_all_threads(shorten);
    left = on_all_threads([&](PairList& pairs, auto...) { pairs.move_to_parents(sets); });
  }
  on_all_threads([&](PairList& pairs, auto...) {
    pairs.for_each(sets, [&](Column high, Column low) { sets.join(sets.find(high), low); });
  });
}

}  // namespace brink::detail
