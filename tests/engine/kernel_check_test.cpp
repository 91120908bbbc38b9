#include "brink/engine/kernel.hpp"
#include "support/catch.hpp"

using namespace brink;
using detail::Flaw;
using detail::flaw_of;

namespace flawed {

// clang-format off
struct Receiver { using Message = double; bool receive(Vertex, Message, Step) const; };
struct Sending : Receiver { Message send(Vertex) const; };
struct Sound : Sending { using Combine = Min; };

struct Final final : Sound { bool wants(Vertex) const; };
struct Generic : Sound { bool wants(auto) const; int priority(Vertex) const; };
struct Off : Sound { static constexpr bool visit_once = false; };

struct NoMessage {};
struct ChangingReceive : Sound { bool receive(Vertex, Message, Step); };
struct NoSend : Receiver { using Combine = Min; };
struct MemberVisitOnce : Sound { bool visit_once = true; };
struct VariableMonotone : Sound { static inline bool monotone = true; };
struct TemplateAlong : Sound { template <class M> M along(M) const; };
struct OverloadedFollows : Sound { bool follows(Edge) const; bool follows(Message) const; };
struct ChangingWants : Sound { bool wants(Vertex); };
struct FinalChangingWants final : Sound { bool wants(Vertex); };
class PrivateWants : public Sound { bool wants(Vertex) const; };
struct CountingSatisfied : Sound { int satisfied(Vertex, Message) const; };
struct RealPriority : Sound { double priority(Vertex) const; };
struct RealAndMonotone : RealPriority { static constexpr bool monotone = true; };
struct MemberRunsAhead : Sound { bool runs_ahead = true; };
struct OnceAhead : Sound { static constexpr bool runs_ahead = true, visit_once = true; };
struct Relaying : Sound {
  static constexpr bool runs_ahead = true, monotone = true;
  Message relay(Vertex, Message) const;
};
struct RelayInOrder : Relaying { static constexpr bool monotone = false; };
struct RelayWithVertexPriority : Relaying { double priority(Vertex) const; };
struct OwnRelay : Sound { int relay; };
struct GlobalPrefetch : Sound { void prefetch(GlobalVertex) const; };
struct ChangingStart : Sound { void start(auto); };
struct LoneUnreached : Sound { void unreached(Vertex) const; };
struct Least {
  static double identity();
  double operator()(double, double) const;
  bool absorbs(double, double) const;
};
struct MemberAbsorbs : Sending { using Combine = Least; };
// clang-format on

}  // namespace flawed

TEST_CASE("each flaw of a kernel is found and named") {
  using namespace flawed;
  CHECK((Kernel<Sound> && Kernel<Final> && Kernel<Generic> && Kernel<Off> &&
         Kernel<RealAndMonotone> && Kernel<Relaying> && Kernel<OwnRelay>));
  CHECK(flaw_of<NoMessage>() == Flaw::message);
  CHECK(flaw_of<ChangingReceive>() == Flaw::receive);
  CHECK(flaw_of<NoSend>() == Flaw::send);
  CHECK(flaw_of<Sending>() == Flaw::combine);
  CHECK(flaw_of<MemberVisitOnce>() == Flaw::visit_once);
  CHECK(flaw_of<VariableMonotone>() == Flaw::monotone);
  CHECK(flaw_of<MemberRunsAhead>() == Flaw::runs_ahead);
  CHECK(flaw_of<OnceAhead>() == Flaw::runs_ahead);
  CHECK(flaw_of<TemplateAlong>() == Flaw::along);
  CHECK(flaw_of<OverloadedFollows>() == Flaw::follows);
  CHECK(flaw_of<ChangingWants>() == Flaw::wants);
  CHECK(flaw_of<FinalChangingWants>() == Flaw::wants);
  CHECK(flaw_of<PrivateWants>() == Flaw::wants);
  CHECK(flaw_of<CountingSatisfied>() == Flaw::satisfied);
  CHECK(flaw_of<RealPriority>() == Flaw::priority);
  CHECK(flaw_of<RelayInOrder>() == Flaw::relay);
  CHECK(flaw_of<RelayWithVertexPriority>() == Flaw::relay);
  CHECK(flaw_of<GlobalPrefetch>() == Flaw::prefetch);
  CHECK(flaw_of<ChangingStart>() == Flaw::start);
  CHECK(flaw_of<LoneUnreached>() == Flaw::unreached);
  CHECK(flaw_of<MemberAbsorbs>() == Flaw::absorbs);
}
