"""Seeded papers and messages that share names, citations and facts, so that each changes what the others give."""

import re
from datetime import UTC, datetime, timedelta
from random import Random

from tests.support.embedder import ScriptedEmbedder
from tests.support.pdfs import simple_pdf
from tests.support.research import FENBENCH, HEADER, Written

AUTHORS = ("Maren Oskeby", "Maren T. Oskeby", "Ilse Varnhagen", "Nkechi Aldermoor", "Ravi Tellenbach", "Osric Thack")
STEMS = ("Quill", "Sedge", "Marrow", "Tern", "Withy", "Alder", "Bittern", "Osier", "Teal", "Lode", "Carr", "Dunlin")
ENDINGS = ("Net", "Former", "Rank", "Gate", "Reader", "Graph", "Flow", "Mixer")
SUBJECTS = ("herons", "lichens", "eels", "orchids", "mayflies", "willows", "newts")
PLACES = ("Marlby", "Fenwold", "Ellingford", "Brackwater", "Oxlode")
EMPLOYERS = ("Pellam Foods", "Pellam Foods Ltd", "Tarnwell Cycles", "Saltings Research Station")
FRIENDS = ("Tavi", "Tavi Orrin", "Dr Orla Venn", "Orla Venn")
SAYINGS = (
    "I live in {place}.",
    "I moved to {place} last week.",
    "I work at {employer}.",
    "I no longer work at {employer}.",
    "{friend} lives in {place}.",
    "I like {subject}, and {friend} works at {employer}.",
)
USERS = ("ilse", "ravi")
FIRST_MESSAGE = datetime(2024, 3, 1, 10, tzinfo=UTC)
# A document and two episodes take three numbers, so a circle has three documents, or six episodes.
NUMBERS_PER_CIRCLE = 9
NUMBERED = re.compile(r"That is (plot|entry) (\d+)\.")


class CircleEmbedder(ScriptedEmbedder):
    """A text is close to the few in its circle and to no other. Past six close texts, an erasure leaves a trace."""

    def _vector(self, text):
        found = NUMBERED.search(text)
        random = Random(f"{found[1]} {int(found[2]) // NUMBERS_PER_CIRCLE}" if found else text)
        return [random.choice((-1, 1)) for _ in range(self.dimensions)]


class Sources:
    def __init__(self, random):
        self._random = random
        self._methods = [stem + ending for stem in STEMS for ending in ENDINGS]
        random.shuffle(self._methods)
        self._written = []
        self._count = 0

    def document(self):
        """A file's name and bytes."""
        self._count += 1
        if self._count % 4 == 0 or not self._methods:
            return f"note-{self._count}.pdf", self._note()
        return f"paper-{self._count}.md", self._paper().text.encode()

    def episodes(self):
        user = self._random.choice(USERS)
        return [self._episode(user) for _ in range(2)]

    def _paper(self):
        method, pick = self._methods.pop(), self._random.choice
        rival, rival_score, cited = pick(self._written) if self._written else ("ReedRank", "53.8", FENBENCH)
        score = f"{self._random.uniform(50, 80):.1f}"
        paper = Written(
            f"{method}: Counting {pick(SUBJECTS).title()} in Volume {self._count} of the Notebooks",
            tuple(self._random.sample(AUTHORS, 2)),
            cited.year + 1,
            f"We propose {method}, a reader of notes. {method} achieves state-of-the-art results on FenBench. "
            f"{method} outperforms {rival} on FenBench.",
            f"{method} extends {rival} [1] with a gate. We evaluate it on the FenBench dataset. "
            f"That is plot {self._count}.",
            (HEADER, (f"{rival} [1]", rival_score), (f"{method} (ours)", score)),
            cites=(cited,),
        )
        self._written.append((method, score, paper))
        return paper

    def _note(self):
        institute = self._random.choice(("the Kestrel Valley Research Institute (KVRI)", "KVRI"))
        counted = f"At {institute} we counted {self._random.choice(SUBJECTS)} for FenBench."
        return simple_pdf(f"Field Note {self._count}", [counted, self._saying(SAYINGS[4])], 2020)

    def _episode(self, user):
        self._count += 1
        # Out of order, so that a late message changes the facts around it.
        moment = FIRST_MESSAGE + timedelta(days=self._random.randrange(300), minutes=self._count)
        text = f"{self._saying(self._random.choice(SAYINGS))} That is entry {self._count}."
        return {"id": f"m{self._count}", "user_id": user, "text": text, "occurred_at": moment.isoformat()}

    def _saying(self, form):
        pick = self._random.choice
        return form.format(place=pick(PLACES), employer=pick(EMPLOYERS), friend=pick(FRIENDS), subject=pick(SUBJECTS))


def scripted_answer(name, data):
    """A model whose reply depends on the request alone. It reads a name and a fact, and its verdicts change nothing."""
    if name == "prose":
        return {"entities": [{"name": "reader of notes", "kind": "topic"}], "relations": [], "claims": []}
    if name == "facts":
        fact = {"subject": "I", "predicate": "studies", "category": "personal", "has_ended": False}
        return {"facts": [fact | {"object": each, "quote": data["text"]} for each in SUBJECTS if each in data["text"]]}
    if name == "summary":
        return {"sentences": []}
    answer = {"intents": "background", "relations": "unrelated"}.get(name, "different")
    return {"answers": [{"number": each["number"], "answer": answer} for each in data["questions"]]}
