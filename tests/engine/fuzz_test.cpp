// A fast, deterministic version of `npm run fuzz`.
#include "../fuzz/checks.hpp"
#include "player/catalog.hpp"
#include "random.hpp"
#include "seeds.hpp"

namespace pixelstep {
namespace {

std::string mutate_bytes(std::string bytes, Random& random) {
  constexpr auto dictionary = std::to_array<std::string_view>(
      {"0", "-", "/", "\\\n", "\r", "#", " ", ",", ";", "&", "=", "1e30", "1e-320", "nan",
       "99999999999", "\xFF", "\xEF\xBB\xBF"});
  for (int mutation_count = random.next_int(1, 4); mutation_count > 0; --mutation_count) {
    const size_t offset = random.next_int(0, bytes.size());
    const size_t size = random.next_int(1, 8);
    switch (random.next_int(0, 3)) {
      case 0: bytes.replace(offset, 1, 1, static_cast<char>(random.next_int(0, 255))); break;
      case 1: bytes.erase(offset, size); break;
      case 2: bytes.insert(offset, bytes.substr(random.next_int(0, bytes.size()), size)); break;
      default: bytes.insert(offset, dictionary[random.next_int(0, dictionary.size() - 1)]);
    }
  }
  return bytes;
}

TEST_CASE("truncated and mutated seed inputs yield a valid result or an error message") {
  for (const auto& [target, check] : fuzz::targets) {
    const std::vector<TestFile> seeds = load_seeds(target);
    for (const TestFile& file : seeds) {
      CAPTURE(file.name);
      for (size_t size = 0; size <= file.bytes.size(); ++size) {
        CAPTURE(size);
        CHECK(check(std::string_view(file.bytes).substr(0, size)) == "");
      }
      for (unsigned seed = 0; seed < 2000 / seeds.size(); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        CHECK(check(mutate_bytes(file.bytes, random)) == "");
      }
    }
  }
}

TEST_CASE("mutated query strings of each lesson yield a valid parameter state") {
  for (const LessonInfo* lesson : get_all_lessons()) {
    ParameterState state;
    state.add_table(lesson->parameters);
    for (unsigned seed = 0; seed < 50; ++seed) {
      Random random(seed);
      const std::string query = mutate_bytes(state.to_query_string(), random);
      CAPTURE(query);
      CHECK(fuzz::check_parameters(lesson->parameters, query) == "");
    }
  }
}

}  // namespace
}  // namespace pixelstep
