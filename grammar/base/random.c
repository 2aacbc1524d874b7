#include "grammar/base/random.h"

Random random_stream(uint64_t seed, unsigned stream) {
  return (Random){random_next(&(Random){seed}) + stream};
}

size_t random_between(Random *random, size_t low, size_t high) {
  return low + random_below(random, high - low + 1);
}

bool random_percent(Random *random, unsigned percent) {
  return random_below(random, 100) < percent;
}

size_t random_weighted(Random *random, const unsigned *weights, size_t count) {
  size_t total = 0;
  for (size_t i = 0; i < count; i++)
    total += weights[i];
  size_t ticket = random_below(random, total);
  size_t index = 0;
  while (index + 1 < count && ticket >= weights[index])
    ticket -= weights[index++];
  return index;
}
