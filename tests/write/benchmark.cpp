// write_benchmark [MAP]: converting, and how the cost of editing grows with the count of edits.

#include "support/benchmark.hpp"
#include "support/files.hpp"

#include <quakemap/map/load.hpp>
#include <quakemap/write/convert.hpp>
#include <quakemap/write/edits.hpp>

#include <string>

using namespace quakemap;
using namespace quakemap::test;

namespace {

void add_map(const Map& map) {
  for (int i = 0; is_writable(static_cast<Dialect>(i)); ++i) {
    const auto dialect = static_cast<Dialect>(i);
    if (dialect == map.dialect()) continue;
    time_work("convert/" + std::string(to_string(dialect)),
              [=] { return value_of(convert(map, dialect)); });
  }
  for (const std::size_t count : {1U, 1000U, 10000U}) {
    time_work("set_property/" + std::to_string(count), [=] {
      Edits edits(map);
      for (std::size_t i = 0; i < count; ++i) {
        edits.set_property(map.entities()[i % map.entities().size()], "key" + std::to_string(i),
                           "1");
      }
      return value_of(apply_edits(edits));
    });
  }
  time_work("rotate_everything", [=] {
    Edits edits(map);
    for (const Entity entity : map.entities()) edits.transform(entity, rotation({0, 0, 1}, 30));
    return value_of(apply_edits(edits));
  });
}

} // namespace

void quakemap::test::add_benchmarks(const Paths& arguments) {
  add_map(value_of(load(maps_to_time(arguments, {"quake-valve220/librequake__e2m4"}).front())));
}
