#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace brink::detail {

/// Names phases by their nesting. Phase 0 is the whole run, and a parent precedes its children.
class PhaseTree {
 public:
  using Id = std::uint32_t;
  static constexpr Id root = 0;

  Id size() const { return static_cast<Id>(nodes_.size()); }
  const std::string& name(Id phase) const { return nodes_[phase].name; }
  Id parent(Id phase) const { return nodes_[phase].parent; }
  const std::vector<Id>& children(Id phase) const { return nodes_[phase].children; }

  /// The child of that name, or `root` if there is none.
  Id find(Id parent, std::string_view name) const {
    for (const Id child : children(parent)) {
      if (nodes_[child].name == name) return child;
    }
    return root;
  }

  Id find_or_add(Id parent, std::string_view name) {
    if (const Id found = find(parent, name); found != root) return found;
    nodes_[parent].children.push_back(size());
    nodes_.push_back({std::string(name), parent, {}});
    return size() - 1;
  }

  /// The names from the top down, joined by '/'.
  std::string path(Id phase) const {
    return parent(phase) == root ? name(phase) : path(parent(phase)) + '/' + name(phase);
  }

 private:
  struct Node {
    std::string name;
    Id parent = root;
    std::vector<Id> children;
  };

  std::vector<Node> nodes_ = std::vector<Node>(1);
};

/// One rank's sums for a phase, its children included.
struct PhaseTotals {
  std::uint64_t calls = 0;
  double seconds = 0;
  double wait_seconds = 0;  ///< The part of `seconds` spent waiting for other ranks.
  double move_seconds = 0;  ///< The part spent moving the bytes of exchanges.
  std::uint64_t bytes_sent = 0;
  std::uint64_t peak_bytes = 0;
  std::uint64_t peak_device_bytes = 0;
};

/// One call of a phase, or one wait or move, for the trace.
struct Span {
  /// In place of a phase.
  static constexpr PhaseTree::Id wait = ~PhaseTree::Id{0};
  static constexpr PhaseTree::Id move = wait - 1;

  bool is_phase() const { return phase < move; }

  PhaseTree::Id phase = 0;
  int rank = 0;
  double begin = 0;
  double end = 0;
};

}  // namespace brink::detail
