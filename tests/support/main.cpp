#define CATCH_CONFIG_RUNNER
#include "support/catch.hpp"
#include "support/runtime.hpp"

const brink::Comm& brink::test::world() {
  static const Comm comm(MPI_COMM_WORLD);
  return comm;
}

int main(int argc, char** argv) {
  return brink::test::with_runtime(argc, argv, [&] {
    Catch::Session session;
    // All ranks must take the tests in one order, and stop before a failure leaves them apart.
    const char* const defaults[] = {argv[0], "--order", "decl", "--abort"};
    std::vector<const char*> arguments(std::begin(defaults), std::end(defaults));
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    return session.run(static_cast<int>(arguments.size()), arguments.data());
  });
}
