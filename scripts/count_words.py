"""Counts the words of scholarly sentences, for telling rare words from common ones in a method's description.

Usage: count_words.py FILE.jsonl ...

Each line of a file is an object with a "text", as in the training sets of ACL-ARC and SciCite in allenai/scibert.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from citeloom_extractor.lineage.terms import COUNTS, RAREST_COUNTED, stem, words_in
from citeloom_extractor.mentions.shapes import is_common_word, without_citations

MIN_FORM_SHARE = 0.5
CREDIT = """\
# Made by scripts/count_words.py. A word, and how many sentences have it in some form.
# Counted in the training sentences of ACL-ARC (Jurgens et al.) and SciCite (Cohan et al.),
# as distributed in allenai/scibert (Apache-2.0).
"""


def plainest(forms: Counter[str]) -> str:
    """The shortest form among the usual ones."""
    usual = (word for word, count in forms.items() if count >= MIN_FORM_SHARE * max(forms.values()))
    return min(usual, key=lambda word: (len(word), word))


def main(paths: list[str]) -> None:
    sentences: Counter[str] = Counter()
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for path in paths:
        for line in Path(path).read_bytes().splitlines():
            words = {word for word in words_in(without_citations(json.loads(line)["text"])) if not is_common_word(word)}
            sentences.update(set(map(stem, words)))
            for word in words:
                forms[stem(word)][word] += 1
    rows = [f"{plainest(forms[root])} {count}\n" for root, count in sentences.items() if count >= RAREST_COUNTED]
    COUNTS.write_text(CREDIT + "".join(sorted(rows)), encoding="utf-8")


if __name__ == "__main__":
    if not sys.argv[1:]:
        sys.exit(__doc__)
    main(sys.argv[1:])
