#include "support/fuzz.hpp"

#include "map/oracle.hpp"

std::string check_input(std::string_view bytes) { return quakemap::test::broken_promise(bytes); }
