"""Which names in a table's headers are datasets, and which dataset a series of numbers was measured on."""

from typing import NamedTuple

import regex

from citeloom_domain.text.names import plain_name
from citeloom_extractor.mentions.shapes import COINED
from citeloom_extractor.paper.context import PaperContext, TableContext
from citeloom_extractor.paper.model import Named
from citeloom_extractor.paper.roles import family
from citeloom_extractor.results.facets import Facets

VERSION = regex.compile(r"v?\d[\d.]*")
CONDITION = regex.compile(
    r"(?i)^\+|=|\d ?[×x] ?\d"
    r"|\b(?:w/o?|with|without|on|single|ensemble|published|leaderboard|fine-?tun\w*|linear|scratch|trained)\b"
)
_BRACKET = regex.compile(r"(?P<base>.+?) ?\((?P<subset>.+)\)")
_TASK_AFTER_NAME = regex.compile(r"(?P<base>\p{Lu}{2}\S*(?: [\d+.]+)?) (?P<subset>\p{Ll}{3}[\p{Ll}. ]+)")
_SUFFIX = regex.compile(r"(?P<base>.*[\p{Lu}\d].*?)-(?P<subset>\p{Ll}{1,12})")
_MIN_PROVEN_SHARE = 0.3
# Under a caption that names a benchmark, this many unrelated coined names are its datasets and not its subsets.
_MIN_SUITE = 4
_MIN_SUITE_LETTERS = 3
_LONGEST_NAME_WORDS = 4


class DatasetChoice(NamedTuple):
    dataset: Named | None
    subset: str | None
    doubts: list[str]


def dataset_names(paths: list[list[Facets]], contexts: list[TableContext], paper: PaperContext) -> set[str]:
    """Names on one header level are of one kind, so a known dataset among them makes the others datasets too."""
    chosen = {facets.name for path in paths for facets in path if facets.is_dataset and facets.name}
    stated = next((context.datasets for context in contexts if context.is_lead and context.datasets), [])
    for depth in range(max(map(len, paths), default=0)):
        level = {path[-1 - depth].name for path in paths if depth < len(path)}
        names = {name for name in level if name and not CONDITION.search(name) and not paper.is_own(name)}
        proven = {name for name in names if paper.roles.can_be_measured_on(name)}
        shaped = {name for name in names if len(name.split()) <= _LONGEST_NAME_WORDS and paper.roles.is_name(name)}
        if _are_parts(names, stated):
            continue
        if proven and len(proven) >= _MIN_PROVEN_SHARE * len(names) and (len(proven) > 1 or proven & shaped):
            chosen |= names
            # Remembered for later tables, whose headers may have fewer names that the prose confirms.
            for name in shaped if len(proven) > 1 else ():
                paper.roles.note_dataset(name)
        elif 2 * len(shaped) > len(names) and (_is_suite(shaped) or (len(shaped) > 1 and not stated)):
            chosen |= {name for name in names if name in shaped or _is_suite(shaped)}
        else:
            chosen |= {name for name in proven & shaped if paper.roles.leaning(name) > 0}
    is_unnamed = not chosen and not paper.main_dataset and not any(context.datasets for context in contexts)
    return _before_metrics(paths, paper) if is_unnamed else chosen


def _before_metrics(paths: list[list[Facets]], paper: PaperContext) -> set[str]:
    """Where nothing else names a dataset, the coined name in a header such as "FenBench F1" is one."""
    names = {facets.name for path in paths for facets in path if facets.metrics and COINED.search(facets.name)}
    return {name for name in names if " " not in name and not name.isupper() and paper.roles.leaning(name) >= 0}


def _are_parts(names: set[str], stated: list[Named]) -> bool:
    """Plain words under a caption that names one other dataset are its parts."""
    others = [named.name for named in stated if named.name not in names]
    is_one = len(others) == 1 and (len(stated) == 1 or COINED.search(others[0]) is not None)
    return is_one and not any(map(COINED.search, names))


def _is_suite(names: set[str]) -> bool:
    return len({family(name) for name in names if sum(map(str.isalpha, name)) >= _MIN_SUITE_LETTERS}) >= _MIN_SUITE


def choose_dataset(header: Facets | None, contexts: list[TableContext], paper: PaperContext) -> DatasetChoice:
    return _from_header(header, contexts, paper) if header else _from_context(contexts, paper)


def _from_header(facets: Facets, contexts: list[TableContext], paper: PaperContext) -> DatasetChoice:
    name, subset = _part_subset(facets.name, paper)
    # A header has no room for the version that its caption gives.
    versions = {
        named.name
        for context in contexts
        for named in (context.datasets if context.source == "caption" else ())
        if named.name.startswith(name) and VERSION.fullmatch(named.name.removeprefix(name).strip())
    }
    has_own_version = any(map(VERSION.fullmatch, facets.variants)) or name[-1].isdigit()
    full_name = versions.pop() if len(versions) == 1 and not has_own_version else name
    dataset = Named(name=full_name, kind="dataset", start=facets.label.start, end=facets.label.end)
    is_proven = facets.is_dataset or paper.roles.can_be_measured_on(name)
    return DatasetChoice(dataset, subset, [] if is_proven else ["dataset_unproven"])


def _part_subset(name: str, paper: PaperContext) -> tuple[str, str | None]:
    """The end of a name is a subset if the paper uses the start alone: "FenBench-hard", "FenBench (hard)"."""
    uses = paper.roles.uses
    head, _, tail = name.partition(" ")
    if match := _BRACKET.fullmatch(name) or _TASK_AFTER_NAME.fullmatch(name):
        return match["base"], match["subset"]
    is_cited_alone = head[:1].isupper() and paper.roles.cited[plain_name(head)]
    is_head_a_name = (COINED.search(head) or is_cited_alone) and uses[plain_name(head)]
    if tail and is_head_a_name and not VERSION.fullmatch(tail) and not uses[plain_name(name)]:
        return head, tail
    if (match := _SUFFIX.fullmatch(name)) and uses[plain_name(match["base"])]:
        return match["base"], match["subset"]
    return name, None


def _from_context(contexts: list[TableContext], paper: PaperContext) -> DatasetChoice:
    context = next((context for context in contexts if context.datasets), None)
    main = paper.main_dataset
    if main and (context is None or context.source == "section"):
        named = [each for each in (context.datasets if context else [main]) if family(each.name) == family(main.name)]
        if len(named) == 1:
            return DatasetChoice(named[0], None, ["dataset_from_paper"])
    if context is None:
        return DatasetChoice(None, None, ["dataset_unknown"])
    doubts = [f"dataset_from_{context.source}", *(["dataset_ambiguous"] if len(context.datasets) > 1 else [])]
    return DatasetChoice(context.datasets[0], None, doubts)


def abbreviates(name: str, dataset: Named | None) -> bool:
    """Whether a header only repeats the dataset in short, as FB-2 does FenBench-2."""
    short, full = plain_name(name), plain_name(dataset.name) if dataset else ""
    letters = iter(full)
    return len(short) > 2 and short[0] == full[:1] and short[-1] == full[-1:] and all(each in letters for each in short)
