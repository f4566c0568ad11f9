"""The ways of saying that one's method is built on another.

They are matched against the outline of a sentence: its words in lower case, without brackets, with OWN for each of the
paper's methods and OTHER for each other name.
"""

from typing import NamedTuple

import regex

from citeloom_extractor.lineage.other_methods import ACCESSORY

OWN, OTHER = "\ue000", "\ue001"
_BRACKETS = regex.compile(r" ?(?:\[[^\[\]]{0,120}\]|\([^()]{0,120}\))")
_LONGEST_LEAD = 240

_KIND = r"(?:model|method|approach|system|framework|architecture|network|algorithm|work|proposal|retriever)s?"
_OURS = rf"(?:{OWN}|\b(?:our|the proposed)(?: (?!baseline)[\w-]+){{0,2}}? {_KIND}|\bthis (?:paper|work))"
# These start a clause about something else, or deny what follows.
_BREAK = (
    r"(?:not|no|never|neither|nor|cannot|without|unlike|instead|rather|than|whereas|while|but|against|baselines?"
    r"|compar\w+|outperform\w*|beats?|surpass\w*|prior|previous|others?|they|could|can|may|might|future|plan|will"
    rf"|uses?|using|employs?|{ACCESSORY})\b"
)
# Between the subject and its verb: "Quillnet, a small retriever that extends".
_ASIDE = rf"(?:[,:]?(?: (?!{_BREAK})[\w'’,–—-]+){{0,14}}?(?:,| that| which| and| by| to)|[,:]| [–—-])?"
_ADVERB = r"(?: (?:\w+ly|also|further|thus|then|first|itself|here|therefore))?"
_SUBJECT = rf"(?<!{ACCESSORY} (?:of|in|for|behind) (?:the )?){_OURS}(?: {_KIND})?{_ASIDE}{_ADVERB}"
_WE = rf"\bwe{_ADVERB}(?: (?:propose|choose) to| have)?"
# Between the verb and the name: "the recent dense retriever".
_NO_MODIFIER = r"(?:of|on|in|to|for|from|with|by|as|and|or|that|which|is|are|it|our|we)\b"
_MODIFIERS = rf"(?: the(?: [\w-]+)? {_KIND} of)?(?: (?!{_NO_MODIFIER}|{_BREAK})[\w-]+,?){{0,5}} $"

_EXTEND = (
    r"(?:extend(?:s|ed|ing)?|modif(?:y|ies|ied|ying)|generali[sz](?:es?|ing)|augment(?:s|ing)?|adapt(?:s|ing)?"
    r"|enhanc(?:es?|ing)|refin(?:es?|ing)|equip(?:s|ping)?|upgrades?|expands? (?:up)?on|simplif(?:y|ies)"
    r"|buil(?:ds?|t|ding)(?: \w+ly)? (?:(?:up)?on(?: top of)?|atop)|starts? from(?: [\w-]+ checkpoints? of)?)"
)
_DISTIL = r"(?:distill?(?:s|ing)?(?: (?:the )?knowledge (?:of|from|in))?|compress(?:es|ing)?|prunes?)"
_DERIVED = (
    r"(?:(?:based|built|buil(?:ds|ding)|founded|model+ed)(?: \w+ly)? (?:(?:up)?on(?: top of)?|around)"
    r"|(?:derived|adapted|distill?ed|extended|developed|descended) from|named after|inherits from|derives from"
    r"|obtained by (?:\w+ing)(?: from)?)"
)
_VARIANT = (
    r"(?:an?|the)(?: [\w-]+,?){0,3} (?:extension|variant|variation|version|modification|adaptation|generali[sz]ation"
    r"|successor|descendant|refinement|enhancement|distillation|evolution|follow-up|combination|hybrid|fusion)"
    r" (?:of|to)"
)
_FRAME = r"(?:(?:model|network|general|overall|basic) )?(?:architecture|backbone|base model|starting point)"
_OUR_FRAME = rf"(?:(?:{_OURS}['’]s|{OWN}|\bour) {_FRAME}|{_FRAME} of (?:the )?{_OURS}(?: {_FRAME})?)"
_SAME = r"(?:(?:the same as|identical to|similar to|that of|based on)(?: that of)?)"


class LineageCue(NamedTuple):
    rule: str
    # What stands before the parent's name, and what must follow it.
    before: regex.Pattern[str]
    after: regex.Pattern[str]
    # "We extend" is also said of baselines and of side experiments, so it needs more care than a named subject.
    is_loose: bool


def _cue(rule: str, before: str, after: str = "", *, is_loose: bool = False) -> LineageCue:
    return LineageCue(rule, regex.compile(f"(?r)(?:{before}){_MODIFIERS}"), regex.compile(after), is_loose)


_FEW_WORDS = r"(?:['’]s)?(?: [\w-]+){0,4}?"
_WE_OFFER = r"we (?:\w+ )?(?:propose|present|introduce|develop|design)"
_TAKE = r"(?:uses?|adopts?|follows?|keeps?|takes?|employs?|choose)"
_CUES = [
    _cue("extends", rf"{_SUBJECT} {_EXTEND}"),
    _cue("extends", rf"{_SUBJECT}(?: (?:is|are|was){_ADVERB})? {_DERIVED}"),
    _cue("extends", rf"{_OURS}, an?(?: (?!{_BREAK})[\w-]+){{1,4}} (?:{_DERIVED}|extending)"),
    _cue("extends", rf"{_WE} (?:base|build|derive|obtain) {_OURS} (?:(?:up)?on(?: top of)?|from|by \w+ing)"),
    _cue("extends", rf"{_SUBJECT} (?:adds|stacks|places|puts)(?: [\w-]+){{1,7}} (?:to|on top of)"),
    _cue("extends", rf"{_SUBJECT} (?:integrates|incorporates|inherits|takes) (?:the |its )?ideas (?:from|of)"),
    # With no word of how it improves, that is a result.
    _cue("extends", rf"{_SUBJECT} improves(?: (?:up)?on)?", rf"(?: and {OTHER})?(?: \w+)? (?:using|through|by \w+ing)"),
    _cue(
        "extends",
        r"(?:^|,) (?:building (?:up)?on|based on|extending|starting from|by extending)",
        rf"{_FEW_WORDS}(?:(?:,| and| or) {OTHER})*,? (?:{_WE_OFFER}|{_OURS})",
    ),
    _cue("extends", "^", rf" (?:is|forms|serves as) the (?:basis|foundation|{_FRAME}) (?:of|for) {_OURS}"),
    _cue("distils", rf"{_SUBJECT} {_DISTIL}"),
    _cue("variant", rf"{_SUBJECT}(?: is| are| can be (?:seen|viewed) as| as)?{_ADVERB} {_VARIANT}"),
    _cue("variant", rf"{_OURS}(?:,| is) an? (?:modified|extended|simplified|distill?ed|compressed|pruned)"),
    _cue(
        "combines",
        rf"{_SUBJECT} (?:combines|fuses|merges|unifies|unites)(?: the(?: [\w-]+){{1,3}} of)?",
        rf"{_FEW_WORDS} (?:and|with)(?: [\w-]+){{0,4}} {OTHER}",
    ),
    _cue("architecture", rf"{_OUR_FRAME}(?: and \w+ \w+)? (?:(?:is|are)(?: {_SAME})?|follows(?: that of)?)"),
    _cue("architecture", rf"{_OURS}(?: [–—-])? (?:has|shares|{_TAKE}) the same {_FRAME} as"),
    _cue("architecture", rf"(?:{_OURS}|{_WE}) {_TAKE}", rf"(?: \w+){{0,2}} as (?:our|its|the|a) {_FRAME}"),
    _cue("architecture", rf"{_OURS} {_TAKE}", r" (?:architecture|backbone)"),
    _cue("architecture", rf"\b(?:for|as) (?:our|the) {_FRAME}, we {_TAKE}"),
    _cue("initialised", rf"(?:{_OURS} (?:is|are) initiali[sz]ed|{_WE} initiali[sz]e {_OURS}) (?:from|with|by)"),
    _cue("initialised", rf"{_OURS} fine-?tunes"),
    _cue("extends", rf"{_WE} {_EXTEND}", is_loose=True),
    _cue("extends", rf"{_WE} {_TAKE}", rf"{_FEW_WORDS} and {_EXTEND} it\b", is_loose=True),
    _cue("distils", rf"{_WE} {_DISTIL}", rf"{_FEW_WORDS} into\b", is_loose=True),
    _cue("variant", rf"{_WE_OFFER} {_VARIANT}", is_loose=True),
]
# Every statement has one of these words, so most sentences need no closer look.
CUE_WORD = regex.compile(
    r"\b(?:exten[ds]|modif|generali|augment|adapt|enhanc|refine|refining|equip|upgrade|expand|simplif|buil[dt]|start"
    r"|distil|compress|prune|based? |founded|model+ed|deriv|developed|descend|named|inherit|obtain|varia[nt]|version"
    r"|successor|evolution|follow-up|combin|hybrid|fus[ei]|merges|unifies|unites|adds|stacks|places|puts|improves|ideas"
    r"|basis|foundation|architecture|backbone|initiali|fine-?tunes)"
)
_SIDE_EXPERIMENT = regex.compile(r"\b(?:baselines?|compar\w+|ablat\w+|also|future|competit\w+)\b")


def cue_between(before: str, after: str) -> LineageCue | None:
    """The statement, if any, that makes a parent of the name between two pieces of an outline."""
    before, after = _plain(" " + before[-_LONGEST_LEAD:]), _plain(after[:_LONGEST_LEAD])
    if not CUE_WORD.search(before + after):
        return None
    is_aside = _SIDE_EXPERIMENT.search(before + after) is not None
    possible = (each for each in _CUES if not (each.is_loose and is_aside))
    return next((each for each in possible if each.after.match(after) and each.before.search(before)), None)


def _plain(piece: str) -> str:
    return regex.sub(r"\s+", " ", _BRACKETS.sub("", piece)).lower()
