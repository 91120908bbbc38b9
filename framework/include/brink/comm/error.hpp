#pragma once

#include <stdexcept>

namespace brink {

/// A failure that a collective function throws on every rank alike, so it is safe to catch.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An Error that the user can mend: a bad file, option or argument.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace brink
