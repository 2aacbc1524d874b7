#include "grammar/base/random.h"

uint64_t random_next(Random *random) {
  uint64_t bits = random->state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

size_t random_below(Random *random, size_t bound) {
  return (size_t)(((random_next(random) >> 32) * bound) >> 32);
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
