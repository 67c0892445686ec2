/* What the yardsticks in C share: a die, and the timing. Build one with: gcc -O3 -march=native FILE.c */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
static uint64_t counter;

static inline int roll(int sides) {
    uint64_t z = counter += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return (int)(((z ^ z >> 31) >> 32) * sides >> 32) + 1;
}

/* Plays as many games as the first argument says. Prints games a second, then the mean of what `play` returns. */
static inline int measure(int (*play)(void), int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 10000000, total = 0;
    struct timespec from, to;
    clock_gettime(CLOCK_MONOTONIC, &from);
    for (long game = 0; game < games; game++) total += play();
    clock_gettime(CLOCK_MONOTONIC, &to);
    printf("%.0f %.4f\n", games / (to.tv_sec - from.tv_sec + 1e-9 * (to.tv_nsec - from.tv_nsec)), total / (double)games);
    return 0;
}
