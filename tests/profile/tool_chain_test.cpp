#include <dlfcn.h>

#include "brink/profile/listeners.hpp"
#include "brink/profile/profiler.hpp"
#include "profile/kokkos_work.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::test;

namespace {

std::string heard_by_tool() {
  void* const tool = dlopen(LOGGING_TOOL, RTLD_NOW | RTLD_NOLOAD);
  REQUIRE(tool != nullptr);
  std::string& log = *reinterpret_cast<std::string* (*)()>(dlsym(tool, "tool_log"))();
  log.clear();
  work_of_every_kind();
  return log;
}

}  // namespace

TEST_CASE("a loaded tool hears the same with Brink's listeners as without") {
  work_of_every_kind();  // Kokkos allocates its scratch memory on first use.
  const std::string alone = heard_by_tool();
  CHECK(contains(alone, "push work"));
  CHECK(contains(alone, "end scan 7"));
  {
    Profiler profiler(world(), {});
    events::Counter counter;
    const events::Attachment attachment({}, std::ref(counter));
    CHECK(heard_by_tool() == alone);
    CHECK(counter.count(events::types<events::EndScan>()) == 1);
    CHECK(contains(profiler.finish({}).table, "work"));
  }
  CHECK(heard_by_tool() == alone);
}
