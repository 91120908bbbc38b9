#include "io/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "brink/comm/detail/rank_buckets.hpp"

namespace brink::test {

namespace fs = std::filesystem;

Scratch::Scratch() : folder_(fs::temp_directory_path() / "brink-test-XXXXXX") {
  if (world().is_root() && mkdtemp(folder_.data()) == nullptr) std::abort();
  world().broadcast(folder_);
}

Scratch::~Scratch() {
  if (std::uncaught_exceptions() == 0) world().barrier();
  if (world().is_root()) fs::remove_all(folder_);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
  world().barrier();
  if (world().is_root()) std::ofstream(path(name), std::ios::binary) << bytes;
  world().barrier();
  return path(name);
}

std::string Scratch::read(const std::string& name) const {
  world().barrier();
  std::ifstream file(path(name), std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  world().barrier();
  return bytes;
}

std::vector<std::string> Scratch::names() const {
  world().barrier();
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  world().barrier();
  return names;
}

Arcs edges_of(const GraphInput& graph) {
  std::vector<VertexNumber> ends;
  std::vector<double> weights;
  for (const detail::EdgeBlock& block : copy_edges(graph)) {
    REQUIRE(block.size() <= detail::max_block_edges);
    REQUIRE(block.weights.size() == (graph.reading.weighted ? block.size() : 0));
    for (std::size_t i = 0; i < block.ends.size(); ++i) ends.push_back(block.ends[i]);
    weights.insert(weights.end(), block.weights.begin(), block.weights.end());
  }
  const auto ids = graph.ids.ids(detail::share_with_all<VertexNumber>(world(), ends).items);
  weights = detail::share_with_all<double>(world(), weights).items;
  weights.resize(ids.size() / 2, 1);
  Arcs arcs;
  for (std::size_t i = 0; i < weights.size(); ++i)
    arcs.emplace_back(ids[2 * i], ids[2 * i + 1], weights[i]);
  return sorted(arcs);
}

Arcs sorted(Arcs arcs) {
  std::ranges::sort(arcs);
  return arcs;
}

Arcs unordered(Arcs arcs) {
  for (auto& [source, target, weight] : arcs) {
    if (target < source) std::swap(source, target);
  }
  return sorted(std::move(arcs));
}

Arcs without_weights(Arcs arcs) {
  for (Arc& arc : arcs) std::get<2>(arc) = 1;
  return sorted(std::move(arcs));
}

Arcs random_arcs(std::mt19937_64& random, const std::vector<std::string>& ids, int count,
                 int divisor) {
  Arcs arcs;
  while (std::ssize(arcs) < count) {
    arcs.push_back({ids[random() % ids.size()], ids[random() % ids.size()],
                    static_cast<double>(1 + random() % 99) / divisor});
  }
  return arcs;
}

std::vector<std::string> ids_from_one(int count) {
  std::vector<std::string> ids;
  for (int id = 1; id <= count; ++id) ids.push_back(std::to_string(id));
  return ids;
}

ReadOptions with_weights(Weights weights) {
  ReadOptions options;
  options.weights = weights;
  return options;
}

GraphInput read_text(const std::string& name, const std::string& bytes,
                     const ReadOptions& options) {
  const Scratch scratch;
  return read_graph(world(), {scratch.write(name, bytes)}, options);
}

std::string in_quotes(const std::string& cell) {
  std::string text = "\"";
  for (const char c : cell) text.append(c == '"' ? 2 : 1, c);
  return text + '"';
}

}  // namespace brink::test
