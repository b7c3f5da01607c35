"""Seeded damage for the file readers."""

import random

SHRAPNEL = [
    *(b'"', b",", b";", b"\t", b"\n", b"\r", b"\0", b"'", b"=", b"-", b"{", b"[", b"\\ud800", b"\xff\xfe"),
    *(b"\xe9", "é٣²".encode(), b"9" * 30, b"1e999", b"null", b"sep=", b"/", b" mar ", b"x" * 200),
]


def mutations(data, count, seed):
    """The data cut, spliced and peppered, in `count` ways."""
    rng = random.Random(seed)
    for _ in range(count):
        broken = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(broken) + 1)
            match rng.randrange(5):
                case 0:
                    del broken[at : at + rng.choice([1, 5, 50, len(data)])]
                case 1:
                    broken[at : at + 1] = rng.randbytes(1)
                case 2:
                    start = rng.randrange(len(data))
                    broken[at:at] = data[start : start + rng.randint(1, 40)]
                case _:
                    broken[at : at + rng.randint(0, 3)] = rng.choice(SHRAPNEL)
        yield bytes(broken)
