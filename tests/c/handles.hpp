#pragma once

// The C API's handles and sized structs, for tests in C++.

#include <memory>

namespace quakemap::test {

template <class Handle> using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

template <class Struct> Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

} // namespace quakemap::test
