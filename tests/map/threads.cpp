#include "map/oracle.hpp"
#include "map/samples.hpp"
#include "support/test.hpp"

#include <quakemap/core/threads.hpp>
#include <quakemap/quakemap.hpp>

#include <atomic>

using namespace quakemap;

TEST_CASE("standard threads run each task once and allow nesting", "[threads]") {
  const ParallelFor parallel_for = standard_threads(4);
  for (std::size_t count = 0; count < 60; ++count) {
    std::vector<int> runs(count);
    std::atomic<std::size_t> inner = 0;
    parallel_for(count, [&](std::size_t i) {
      ++runs[i];
      parallel_for(3, [&](std::size_t /*index*/) { ++inner; });
    });
    REQUIRE(runs == std::vector<int>(count, 1));
    REQUIRE(inner == 3 * count);
  }
  CHECK_FALSE(static_cast<bool>(standard_threads(1)));
}

TEST_CASE("one large worldspawn splits over threads with the same result", "[threads]") {
  const std::string nameless = test::box_text("( 0 0 16.5 ) ( 0 1 16.4 ) ( 1 0 16.3 ) 0 0 0 1 1");
  const std::string text =
      test::world_text(test::repeated(test::repeated(test::box_text(), 99) + nameless, 20));
  std::size_t most_tasks = 0;
  const ParallelFor threads = standard_threads(3);
  const ParallelFor counting = [&](std::size_t count,
                                   const std::function<void(std::size_t)>& task) {
    most_tasks = std::max(most_tasks, count);
    threads(count, task);
  };
  const auto one = parse(text);
  const auto many = parse(text, {.parallel_for = counting});
  REQUIRE(static_cast<bool>(many));
  CHECK(most_tasks > 1);
  detail::Reading reading(detail::Cursor(text), {}, false);
  detail::Records records;
  CHECK(detail::read_in_chunks(reading, records, threads, detail::default_chunk_size));
  CHECK(one.diagnostics().size() == 20);
  CHECK((many.diagnostics() == one.diagnostics()));
  CHECK((test::describe(*many, true) == test::describe(*one, true)));
  CHECK(measure(*many, threads).volume == measure(*one).volume);
}

TEST_CASE("a brush inside a value or comment does not fool the split") {
  const std::string boxes = test::repeated(test::box_text(), 3);
  CHECK(test::broken_promise(test::world_text("\"a\" \"\n" + boxes + "\"\n" + boxes)).empty());
  CHECK(test::broken_promise(test::world_text(boxes + "/*\n" + boxes + "*/\n" + boxes)).empty());
  CHECK(test::broken_promise(boxes).empty());
}
