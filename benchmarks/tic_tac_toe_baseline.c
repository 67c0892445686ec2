/* The yardstick for users' games with choices: random tic-tac-toe, as a C programmer would write it.
 * Prints games a second on one core, then the share of games that X wins. */
#include "baseline.h"
static const int LINES[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
static char has_line[512];

static int first_wins(void) {
    int marks[2] = {0}, empty[9] = {0, 1, 2, 3, 4, 5, 6, 7, 8};
    for (int left = 9, seat = 0; left; seat ^= 1) {
        int pick = roll(left) - 1;
        marks[seat] |= 1 << empty[pick];
        empty[pick] = empty[--left];
        if (has_line[marks[seat]]) return seat == 0;
    }
    return 0;
}

int main(int argc, char **argv) {
    for (int marks = 0; marks < 512; marks++)
        for (int line = 0; line < 8; line++) has_line[marks] |= (marks & LINES[line]) == LINES[line];
    return measure(first_wins, argc, argv);
}
