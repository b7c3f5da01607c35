"""The word checkers beside plain rapidfuzz: `python -m tests.benchmarks.words [FOLDER]`.

FOLDER holds pairs.tsv, with the columns lang, kind, key and said. Without it, the pairs are skipped.
"""

import argparse
import csv
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from rapidfuzz import fuzz

from engine.text import LANGUAGES, STORY, fold
from engine.words import check, family, prepare
from tests.benchmarks import notes, speed
from tests.browser.harness import launch
from tests.engine.words.examples import STORIES, statements, synonyms

THRESHOLD = 85
ROUNDS = 21
FAMILY_KINDS = (
    "inflect_verb",
    "derive_suffix",
    "derive_sibling",
    "derive_prefix",
    "near1_ud",
    "synonym",
    "random",
)
# A key, and a statement of 30 words with two typos in it.
SCENES = {
    "en": (
        "tin whistle; cracked bowl",
        "I think the nurse opened a cupboard at the end of the corridor and we saw a little tin whsitle "
        "lying in a craked bowl full of very sour milk",
    ),
    "es": (
        "silbato de hojalata; cuenco agrietado",
        "creo que la enfermera abrió un armario al final del pasillo y vimos un pequeño silvato de hojalata "
        "que estaba dentro de un cuenco agreitdo lleno de leche muy agria",
    ),
    "fr": (
        "sifflet en étain; bol fêlé",
        "je crois que la surveillante a ouvert une armoire au bout du couloir et nous avons vu un petit "
        "siflet en étian dans un bol fêlé plein de lait tourné",
    ),
}
# A key that the statement lacks, so that every near-synonym is looked for.
WRONG = {"en": "broken doll; old box", "es": "muñeca rota; caja vieja", "fr": "poupée cassée; vieille boîte"}
LOADING = """
import sys, time, psutil, engine.words
before, start = psutil.Process().memory_info().rss, time.process_time()
engine.words.prepare(sys.argv[1])
print(f"{(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB | {time.process_time() - start:.1f} s")
"""


def table(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def shares(name, rows, checker, verdicts, scorer):
    """One line: the share of each verdict, then the share that rapidfuzz would pass."""
    counts = Counter(checker(key, said, lang).verdict for lang, key, said in rows)
    passed = sum(scorer(fold(key), fold(said)) >= THRESHOLD for _, key, said in rows)
    cells = (f"{100 * count / len(rows):.1f}" for count in (*(counts[v] for v in verdicts), passed))
    print(f"| {name} | {len(rows)} | {' | '.join(cells)} |")


def pairs(folder):
    kinds = defaultdict(list)
    with (folder / "pairs.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            kinds[row["kind"]].append((row["lang"], row["key"], row["said"]))
    table("check", "Pairs", "yes", "vote", "no", "rapidfuzz")
    for kind in sorted(kind for kind in kinds if not kind.startswith("derive")):
        shares(kind, kinds[kind], check, ("yes", "vote", "no"), fuzz.ratio)
    table("family", "Pairs", "related", "maybe", "clear", "rapidfuzz")
    for kind in filter(kinds.__contains__, FAMILY_KINDS):
        shares(kind, kinds[kind], family, ("related", "maybe", "clear"), fuzz.ratio)


def whole_statements():
    table("Statements", "Count", "yes", "vote", "no", "rapidfuzz")
    for name, labels in (("right", ("yes", "vote")), ("near misses", ("doubt",)), ("wrong", ("no",))):
        rows = [row[2:] for row in statements() if row[1] in labels]
        shares(name, rows, check, ("yes", "vote", "no"), fuzz.token_set_ratio)
    for kind, name in (("near", "everyday synonyms"), ("related", "merely related things")):
        shares(name, synonyms(kind), check, ("yes", "vote", "no"), fuzz.token_set_ratio)


def first_time(key, said, lang):
    """Milliseconds, with no word remembered from an earlier statement."""
    modules = [module for name, module in sys.modules.items() if name.startswith("engine.words.")]
    for cached in (one for module in modules for one in vars(module).values() if hasattr(one, "cache_clear")):
        cached.cache_clear()
    start = time.perf_counter()
    check(key, said, lang)
    return 1000 * (time.perf_counter() - start)


def costs():
    times = defaultdict(list)
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        speed.OneButton(Path(scratch)) as server,
    ):
        screen = speed.timed(launch(playwright), server)
        screen.page.goto(server.url)
        for _ in range(ROUNDS):
            times["tap"].append(speed.click(screen, "Tap"))
            for lang, scene in SCENES.items():
                times[lang].append(first_time(*scene, lang))
                times[lang, "wrong"].append(first_time(WRONG[lang], scene[1], lang))
    tap = median(times["tap"])
    table("Language", f"30 words, of a bare tap ({tap:.0f} ms)", "For another key", "Memory", "Loading")
    for lang in LANGUAGES:
        loading = subprocess.check_output([sys.executable, "-c", LOADING, lang], text=True).strip()
        right, wrong = median(times[lang]) / tap, median(times[lang, "wrong"]) / tap
        print(f"| {lang} | {right:.2f} | {wrong:.2f} | {loading} |")


def growth():
    """A story, and the texts that are likeliest to cost more than their length."""
    texts = {
        "a story": " ".join(story["text"] for story in STORIES if story["lang"] == "en") * 3,
        "the key, over and over": "tin whistle bowl cracked " * STORY,
        "choices": "a bowl, a tin or a whistle, " * STORY,
        "denials": "not a tin whistle " * STORY,
        "numbers": "twenty past four XIV 1 000 " * STORY,
    }
    lengths = (STORY // 4, STORY)
    table("Text", f"{STORY} characters", f"Against {lengths[0]}")
    for name, text in texts.items():
        rounds = [[first_time(SCENES["en"][0], text[:length], "en") for length in lengths] for _ in range(7)]
        short, long = (median(column) for column in zip(*rounds, strict=True))
        print(f"| {name} | {long:.0f} ms | {long / short:.1f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, metavar="FOLDER")
    folder = parser.parse_args().folder
    print(f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}")
    for lang in LANGUAGES:
        prepare(lang)
    if folder:
        pairs(folder)
    whole_statements()
    notes.report()
    costs()
    growth()


if __name__ == "__main__":
    main()
