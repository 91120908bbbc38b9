#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "brink/io/read.hpp"
#include "support/catch.hpp"

namespace brink::test {

/// A folder that all ranks see. Every member that touches a file is collective.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name) const { return folder_ + "/" + name; }
  /// Returns the path.
  std::string write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;
  std::vector<std::string> names() const;

 private:
  std::string folder_;
};

/// Source id, target id and weight, which is 1 where there is none.
using Arc = std::tuple<std::string, std::string, double>;
using Arcs = std::vector<Arc>;

/// Collective. All ranks' edges as listed, sorted.
Arcs edges_of(const GraphInput& graph);
/// Sorted, with the lesser id of each edge first.
Arcs unordered(Arcs arcs);
Arcs sorted(Arcs arcs);
Arcs without_weights(Arcs arcs);

/// Weights are whole numbers from 1 over `divisor`. Loops and repeats occur.
Arcs random_arcs(std::mt19937_64& random, const std::vector<std::string>& ids, int count,
                 int divisor = 4);
std::vector<std::string> ids_from_one(int count);

ReadOptions with_weights(Weights weights = Weights::keep);

/// Collective.
GraphInput read_text(const std::string& name, const std::string& bytes,
                     const ReadOptions& options = {});

/// The text of a CSV cell in quotes.
std::string in_quotes(const std::string& cell);

/// The bytes of some numbers as they lie in memory.
template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()),
          reinterpret_cast<const char*>(values.data() + values.size())};
}

}  // namespace brink::test
