"""Whether some words of a byline name a person or an institution."""

import regex

from citeloom_parser.paper.references.authors import PARTICLE

_INSTITUTION = regex.compile(
    r"\b(?:univ(?:ers\w*|\.)|instit\w+|istituto|inst\.|colleg\w+|school|escuela|[ée]cole|hochschule|academ\w+"
    r"|facult\w+|d[eé]part\w+|dipartimento|dept|division|cent(?:er|re|ro)|zentrum|laborat\w+|labs?|research|group|team"
    r"|hospital|clinic|museum|observator\w+|foundation|council|ministry|agency|society|association|consortium"
    r"|collaboration|polit?ecnico|polytechni\w+|corporation|corp|company|inc|ltd|llc|gmbh|technolog\w+|sciences?"
    r"|engineering|intelligence|systems|computing|informatics|mathematics|physics|chemistry|biology|medicine|robotics"
    r"|language|learning|national|program|campus|street|road|avenue|independent|tech"
    r"|google|deepmind|microsoft|facebook|amazon|nvidia|adobe|intel|huawei|tencent|alibaba|baidu|bytedance|samsung)\b"
    r"|(?-i:\b(?:AI|NLP|MIT|ETH|UC|CNRS|INRIA|Inria|IBM|OpenAI|Meta|Apple|KAIST|EPFL|CERN|NASA)\b)"
    r"|大学|学院|研究|中心|实验室|公司|医院",
    regex.IGNORECASE,
)
_PLACE = regex.compile(
    r"\b(?:USA|U\.S\.A|UK|United (?:States|Kingdom)|New (?:York|Zealand|Jersey|Delhi)|Hong Kong|Los Angeles|San \w+"
    r"|South (?:Korea|Africa)|Republic|Saudi Arabia|The Netherlands)\b|^(?:China|Germany|France|Canada|Japan"
    r"|Korea|India|Italy|Spain|Australia|Switzerland|Sweden|Brazil|Singapore|Israel|Belgium|Netherlands|[A-Z]{2})$|\d{4}"
)
_NOT_A_NAME = regex.compile(
    r"\b(?:abstract|authors?|editors?|received|accepted|published|article|paper|preprint|report|draft|version|part"
    r"|chapter|lecture|proceedings|conference|workshop|journal|volume|keywords|equal|contribution|correspond\w+"
    r"|submission|review|member|fellow|student|professor|supplementary|introduction|contents|access|the|of|for|with"
    r"|on|in|to|from|january|february|september|october|november|december)\b",
    regex.IGNORECASE,
)
_WORD = rf"(?:(?:\p{{Ll}}{{1,2}}['’-])?\p{{Lu}}[\p{{L}}\p{{M}}'’.-]*+|{PARTICLE}|[(“\"]\p{{Lu}}\p{{L}}+[)”\"])"
_NAME = regex.compile(rf"(?=\p{{Lu}})(?:{_WORD} ){{1,5}}(?!\p{{Lu}}\.?$|{PARTICLE}$){_WORD}")
_UNSPACED_NAME = regex.compile(r"[\p{Han}\p{Hangul}]{2,4}")
_INITIALS_AND_FAMILY = regex.compile(r"(?:\p{Lu}\.-?){1,3}\p{Lu}\p{Ll}+")
_HONOURS = regex.compile(r"^(?:[Bb]y:? |Authors?: |(?:Dr|Prof)\.? )+| (?:Ph\.?D|M\.?D|MSc|MPH)\.?$")
_CAPITALS = regex.compile(r"\p{Lu}{3,}")
_ROLE = regex.compile(
    r"(?:(?:Senior|Student|Life|Graduate|Associate) )*(?:Member|Fellow)|IEEE|Jr\.?|I{2,3}"
    r"|Ph\.?D\.?|M\.?D\.?|[BMD]\.?Sc?\.?|MPH|MBA|MBBS|MBChB|DPhil|DrPH|PharmD|ScD|DVM|RN|F[AR]C[A-Z]{1,2}"
)


def is_institution(text: str) -> bool:
    return _INSTITUTION.search(text) is not None


def is_place(text: str) -> bool:
    return _PLACE.search(text) is not None


def is_role(text: str) -> bool:
    """What follows a name after a comma, and is neither another name nor an address."""
    return _ROLE.fullmatch(text) is not None


def person_in(text: str) -> str | None:
    """The name as it is printed, if the text is one and nothing else."""
    name = _HONOURS.sub("", text)
    if not (_NAME.fullmatch(name) or _UNSPACED_NAME.fullmatch(name) or _INITIALS_AND_FAMILY.fullmatch(name)):
        return None
    # Some of those words are also given names ("In Kwon", "Ai Lin"), which are capitalised.
    common = (found[0] for found in _NOT_A_NAME.finditer(name))
    if is_institution(name) or is_place(name) or any(len(word) > 2 or word.islower() for word in common):
        return None
    return name.removesuffix(".")


def in_usual_case(name: str) -> str:
    return name.title() if name.isupper() else _CAPITALS.sub(lambda word: word[0].title(), name)
