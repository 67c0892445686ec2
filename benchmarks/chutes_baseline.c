/* The yardstick for track races: one player of Chutes and Ladders, as a C programmer would write it.
 * Prints games a second on one core, then the mean number of turns. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
enum { FINISH = 100 };
static const int JUMPS[][2] = {{1, 38},  {4, 14},  {9, 31},  {21, 42}, {28, 84}, {36, 44}, {51, 67},
                               {71, 91}, {80, 100}, {16, 6},  {47, 26}, {49, 11}, {56, 53}, {62, 19},
                               {64, 60}, {87, 24}, {93, 73}, {95, 75}, {98, 78}};
static uint64_t counter;

static inline int roll(void) {
    uint64_t z = counter += 0x9E3779B97F4A7C15ULL;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ULL;
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL;
    return (int)(((z ^ z >> 31) >> 32) * 6 >> 32) + 1;
}

int main(int argc, char **argv) {
    long games = argc > 1 ? atol(argv[1]) : 10000000, turns = 0;
    int leads_to[FINISH + 1];
    for (int square = 0; square <= FINISH; square++) leads_to[square] = square;
    for (size_t i = 0; i < sizeof JUMPS / sizeof *JUMPS; i++) leads_to[JUMPS[i][0]] = JUMPS[i][1];
    struct timespec from, to;
    clock_gettime(CLOCK_MONOTONIC, &from);
    for (long game = 0; game < games; game++)
        for (int at = 0; at != FINISH; turns++) {
            int reach = at + roll();
            if (reach <= FINISH) at = leads_to[reach];
        }
    clock_gettime(CLOCK_MONOTONIC, &to);
    printf("%.0f %.4f\n", games / (to.tv_sec - from.tv_sec + 1e-9 * (to.tv_nsec - from.tv_nsec)), turns / (double)games);
}
