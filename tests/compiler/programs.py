"""Writes small random programs over the names in `setting.py`. Most compile, and some raise."""

import random
import re

NUMBERS = ["state.two", "state.minus", "state.zero", "a", "b", "a", "b", "3", "7", "-2", "0.5", "rules.share", "True"]
RARE = ["2**62", "1e18", "Colour.BLUE", "ARRAY[1]", "BYTES[0]", "TRUTHS[1]", "math.inf", "Trait.TOUGH", "None"]
SEQUENCES = ["state.hand", "state.pile", "xs", "xs", "WHOLES", "SHORT", "PAIR", "rules.prices", "range(4)", "GRID[1]"]

# N stands for a number, W a whole one, I an index, S a sequence, L anything to loop over, and B a block.
# V is a variable, which is then the same throughout the form.
FORMS = {
    "N": [
        *(f"(N {sign} N)" for sign in ("+", "-", "*", "/", "//", "%", "<", "<=", "==", "!=", "and", "or")),
        *["W", "W", "(-N)", "(not N)", "(N if N else N)", "(N < N < N)", "abs(N)", "min(N, N)", "max(N, N, N)"],
        *["S[I]", "S[I]", "sum(L)", "max(L)", "min(L, default=N)", "max(L, key=lambda V: N)", "any(L)", "all(L)"],
        *["next((N for V in L if N), N)", "(N in L)", "digits(L)", "half(N)", "inner(N)", "(N ** I)", "float(N)"],
        *["divmod(N, N)[1]", "((N, N) < (N, N))", "PRICES.get(W, N)", "xs.count(N)", "(xs == list(L))", "bool(N)"],
    ],
    "W": [
        *["I", "I", "int(N)", "round(N)", "math.floor(N)", "len(S)", "dice.roll(6)", "bump(state)", "(~W)"],
        *(f"(W {sign} W)" for sign in "&|^"),
        *["(W << I)", "(W >> I)", "count(W)", "lowest(W)", "dice.pick(S)", "xs.pop()", "(N > N)", "TILES[I].worth"],
    ],
    "I": ["0", "1", "1", "-1", "state.two", "state.zero", "(W % 2)"],
    "S": [
        *SEQUENCES,
        *["S[I:]", "S[:I]", "S[::-1]", "S[I::2]", "list(L)", "sorted(L)", "[N for V in L]", "[N, N]", "([N] * 3)"],
        *["sorted(L, key=lambda V: N, reverse=N > N)", "[N for V in L if N for b in L]", "LONG[I:4]", "ARRAY"],
    ],
    "L": ["S", "S", "S", "reversed(S)", "(N for V in L)", "(N for V in L if N)", "each(22)", "ODD", "PRICES.values()"],
    "B": [
        # A list that grew without bound would make a loop over it endless.
        *(
            f"if len(xs) < 9: xs{grow}"
            for grow in (".append(N)", ".extend(S)", " += [N]", ".insert(I, N)", "[I:] = list(L)")
        ),
        *["V = N", "V = N", "V += N", "V *= N", "a, b = b, N", "xs[I] = N", "xs[I] += N", "state.hand[I] = W"],
        *["state.two += W", "xs.sort(key=lambda V: N)", "xs.reverse()"],
        *["del xs[I]", "put(S, W)", "print(N)", "xs.sort()", "xs = list(L)"],
        *["ys = S\nB\nb = digits(ys)", "ys = L\nB\nb = sum(ys)", "if N:\n B\nelse:\n B", "if N:\n return N"],
        *["for V in L:\n B\n B", "for V in L:\n if N: break\n B\nelse:\n B", "for a, b in enumerate(L):\n B"],
        *["for a, b in zip(L, L):\n if N: continue\n B", "n = 0\nwhile n < 3:\n n += 1\n B", "if N:\n c = N\nb = c"],
    ],
}
ENDS = {"N": NUMBERS * 12 + RARE, "W": ["state.two", "5", "-3"], "I": ["0", "1"], "S": SEQUENCES, "L": SEQUENCES}
ENDS["B"] = ["a += 1", "xs[0] = b", "state.hand[1] += 1"]
PROGRAM = (
    "a, b = state.two, I\nxs = list(state.pile)\ndef inner(V): return V * a + b\nB\nB\nreturn N + a + b + digits(xs)"
)


def programs(seed, count):
    chance = random.Random(seed)

    def filled(form, depth):
        variable, lines = chance.choice("ab"), []
        for line in form.splitlines():
            margin = " " * (len(line) - len(line.lstrip()))
            text = re.sub(r"\b[NWISLBV]\b", lambda hole: variable if hole[0] == "V" else part(hole[0], depth), line)
            lines.append(text.replace("\n", f"\n{margin}"))
        return "\n".join(lines)

    def part(kind, depth):
        ends = chance.random() < depth / 3
        return filled(chance.choice((ENDS if ends else FORMS)[kind]), depth + 1)

    return [filled(PROGRAM, 0) for _ in range(count)]
