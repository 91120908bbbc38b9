#include "brink/profile/matchers.hpp"

#include <random>

#include "support/catch.hpp"

using namespace brink;
using namespace brink::events;
using namespace brink::test;

namespace {

/// A small letter is a push of that name, ')' is a pop, and a capital is a kernel of that name.
Event event_for(char symbol) {
  if (symbol == ')') return PopRegion{};
  if (symbol >= 'a') return PushRegion{{symbol}};
  return BeginFor{{symbol}};
}

/// The script, with a dot for each event that the matcher refuses.
std::string accepted(Matcher matcher, std::string script) {
  for (char& symbol : script) {
    if (!matcher(event_for(symbol))) symbol = '.';
  }
  return script;
}

Matcher boundary_of(const char* name) { return region(named(name), RegionMode::boundary); }

}  // namespace

TEST_CASE("events match by name, pattern and type") {
  CHECK(accepted(named("a"), "abK))a") == "a....a");
  CHECK(accepted(name_matches("[aK]|"), "abK))") == "a.K..");
  CHECK(accepted(of_type<PopRegion, BeginFor>(), "abK))") == "..K))");
  CHECK_FALSE(name_matches("read")(PushRegion{"spread"}));
  CHECK(contains(message_of([] { name_matches("(a"); }), "'(a' is not a regular expression"));
}

TEST_CASE("a region matcher follows nesting, equal names, reopening and stray pops") {
  CHECK(accepted(region(named("a")), "KbaKcK))K)") == "...KcK)...");
  CHECK(accepted(region(named("a")), "aaK)K)K") == ".aK)K..");
  CHECK(accepted(region(named("a")), "aK)KaK)") == ".K...K.");
  CHECK(accepted(region(named("a")), "))aK))K") == "...K...");
  CHECK(accepted(boundary_of("a"), ")aaK)b))Ka)") == ".a.....).a)");
  CHECK(accepted(region(named("K")), "KaK)") == "....");
}

TEST_CASE("combinators show every event to both operands") {
  CHECK(accepted(of_type<BeginFor>() && region(named("a")), "KaK)K") == "..K..");
  CHECK(accepted(of_type<PushRegion>() || region(named("a")), "KaK)K") == ".aK..");
  CHECK(accepted(!region(named("a")), "KaK)K") == "Ka.)K");
  CHECK(accepted(region(named("b") && region(named("a"))), "bK)abK))bK)") == ".....K.....");
}

TEST_CASE("a region matcher agrees with a stack of names") {
  std::mt19937 random(5);
  for (int trial = 0; trial < 200; ++trial) {
    std::string script;
    std::string inside;
    std::string boundary;
    std::string stack;
    for (int i = 0; i < 40; ++i) {
      const char symbol = "abK)))"[random() % 6];
      const bool before = contains(stack, "a");
      if (symbol >= 'a') stack += symbol;
      if (symbol == ')' && !stack.empty()) stack.pop_back();
      const bool after = contains(stack, "a");
      script += symbol;
      inside += before && after ? symbol : '.';
      boundary += before != after ? symbol : '.';
    }
    CHECK(accepted(region(named("a")), script) == inside);
    CHECK(accepted(boundary_of("a"), script) == boundary);
  }
}
