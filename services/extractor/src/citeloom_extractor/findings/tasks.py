"""The tasks that a paper's methods and datasets are for."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import regex

from citeloom_domain.parsed import Extent
from citeloom_domain.text.names import plain_name
from citeloom_extractor.mentions.shapes import is_common_word
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import ExtractedTask, Named

_MODIFIERS = regex.compile(r"(?r)(?:\p{L}[\p{L}-]+ ){1,3}$")
_INTRODUCED = regex.compile(r"(?r)(?i)\b(?:for|on|in|to|of|including|as|like|and)\b (?:an? |the )?$|, $")
_CALLED_A_TASK = regex.compile(r"(?i) (?:\(\w+\) )?(?:tasks?|data ?sets?|benchmarks?|problems?|systems?)\b")
# Adverbs, plurals, verbs, and adjectives that only praise or count.
_NOT_A_MODIFIER = regex.compile(
    r"(?i)[\w-]+(?:ly|[^sui]s|(?<!nam|guid|supervis|-bas|ground|grain)ed|(?:at|iz|is|nc|ov|us)ing)"
    r"|new|novel|large(?:-scale)?|existing|standard|downstream|recent|different|popular|challenging|common|diverse"
    r"|official|binary|seven|longer|better"
)
_MIN_USES = 2
_MAX_OWN_TASKS = 4
# In characters: between a dataset and the task that it is for, and the length of a summary with no abstract.
_NEAR = 45
_SUMMARY = 2500
_CONTEXT = 60


def find_tasks(paper: PaperContext, own: list[Named], datasets: list[Named]) -> list[ExtractedTask]:
    title_end = next((block.end for block in paper.parsed.blocks if block.kind == "title"), 0)
    phrases = {
        extent: list(_phrases(paper, *extent, in_title=extent[1] <= title_end)) for extent in paper.roles.sentences
    }
    own_tasks = _own_tasks(paper, phrases, title_end)
    pairs = [(task, named.name) for task in own_tasks for named in own]
    pairs += _dataset_tasks(paper, phrases, datasets)
    first = {plain_name(task.name): task for task in reversed(own_tasks)}
    subjects: dict[str, dict[str, None]] = defaultdict(dict)
    for task, subject in pairs:
        first.setdefault(plain_name(task.name), task)
        subjects[plain_name(task.name)][subject] = None
    tasks = [ExtractedTask(**task.model_dump(), of=tuple(subjects[key])) for key, task in first.items()]
    return sorted(tasks, key=lambda task: task.start)


def _own_tasks(paper: PaperContext, phrases: dict[Extent, list[Named]], title_end: int) -> list[Named]:
    """Those of the title, and those of the abstract that the paper comes back to."""
    counts = Counter(plain_name(task.name) for found in phrases.values() for task in found)
    abstract = paper.parsed.header.abstract
    summary_end = abstract[1] if abstract else _SUMMARY
    summary = [task for found in phrases.values() for task in found if task.end <= summary_end]
    own = [task for task in summary if task.end <= title_end or counts[plain_name(task.name)] >= _MIN_USES]
    return own[:_MAX_OWN_TASKS]


def _dataset_tasks(
    paper: PaperContext, phrases: dict[Extent, list[Named]], datasets: list[Named]
) -> Iterator[tuple[Named, str]]:
    known = {plain_name(named.name): named.name for named in datasets}
    for extent, found in phrases.items():
        for use in paper.roles.names(*extent) if len(found) == 1 else ():
            if plain_name(use.name) in known and max(use.start - found[0].end, found[0].start - use.end) < _NEAR:
                yield found[0], known[plain_name(use.name)]


def _phrases(paper: PaperContext, start: int, end: int, *, in_title: bool) -> Iterator[Named]:
    text = paper.roles.text
    for head in paper.vocabulary.task_heads.finditer(text, start, end):
        before = _MODIFIERS.search(text[max(start, head.start() - _CONTEXT) : head.start()])
        words = before[0].split() if before else []
        while not all(_can_modify(word, paper) for word in words):
            words.pop(0)
        first = head.start() - sum(len(word) + 1 for word in words)
        is_task = _INTRODUCED.search(text[max(start, first - _CONTEXT) : first]) or _CALLED_A_TASK.match(
            text, head.end()
        )
        if words and (is_task or in_title):
            yield Named(name=text[first : head.end()].lower(), kind="task", start=first, end=head.end())


def _can_modify(word: str, paper: PaperContext) -> bool:
    is_proper_name = not word.islower() and not paper.roles.is_ordinary(word.partition("-")[0])
    return not (is_common_word(word) or is_proper_name or _NOT_A_MODIFIER.fullmatch(word))
