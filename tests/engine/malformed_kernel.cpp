// With MALFORMED, this must fail to compile, with the message that CMakeLists.txt looks for.

#include "brink/engine/traverse.hpp"

using namespace brink;

struct Malformed {
  using Message = double;
  using Combine = Min;
  bool receive(Vertex, Message, Step) const;
  Message send(Vertex) const;
#ifdef MALFORMED
  bool wants(Vertex);
#endif
};

void use(const Graph& graph) { traverse(graph, no_vertex, Malformed{}); }
