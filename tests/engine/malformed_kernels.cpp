// Each CASE must fail to compile, with the message that CMakeLists.txt looks for.

#include "brink/engine/traverse.hpp"

using namespace brink;

struct Malformed {
  using Message = double;
#if CASE != 1
  using Combine = Min;
#endif
#if CASE == 2
  bool receive(Vertex, Message, Step);
#else
  bool receive(Vertex, Message, Step) const;
#endif
  Message send(Vertex) const;
#if CASE == 3
  bool wants(Vertex);
#endif
};

void use(const Graph& graph) { traverse(graph, no_vertex, Malformed{}); }
