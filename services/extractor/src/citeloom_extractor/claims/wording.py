"""The ways in which English research prose states a finding, and those in which it states something else."""

import regex


def _any(*choices: str) -> regex.Pattern[str]:
    return regex.compile(rf"\b(?:{'|'.join(choices)})(?!\w)", regex.IGNORECASE)


# Up to a few words of one clause.
_GAP = r"(?: [^ ;:]{1,30}){0,5}?"
_SHOW = (
    r"(?:show(?:s|ed|n)?|finds?|found|demonstrat(?:e[sd]?|ing)|reveal(?:s|ed)?|observed?|confirm(?:s|ed)?"
    r"|conclude[sd]?|indicate[sd]?|suggest(?:s|ed)?|proved?|verif(?:y|ied)|discover(?:ed)?|establish(?:ed)?)"
)
_EVIDENCE = (
    r"(?:results?|experiments?|evaluations?|analys[ie]s|evidence|stud(?:y|ies)|findings?|data|simulations?"
    r"|measurements?|observations?|ablations?|comparisons?|table \d+)"
)
REPORTS = _any(
    rf"we(?: \w+){{0,3}} {_SHOW}",
    rf"and(?: \w+ly)? {_SHOW} (?:that|it)",
    rf"{_EVIDENCE}(?: [^ ;:]{{1,30}}){{0,10}}? {_SHOW}",
    r"showing that|it (?:is|was)(?: also)? (?:shown|found|observed)|turns out",
    r"we (?:describe|report|identify|identified) (?:an? new (?:species|genus)|the (?:first|discovery|observation))",
)

_BETTER = r"better|higher|stronger|greater|larger|more (?:accura|effective|robust|reliab|precise)\w*"
_WORSE = r"worse|weaker|poorer|less (?:accura|effective|robust|reliab|precise)\w*"
ABOVE = _any(
    r"out-?perform\w*|surpass\w*|beat(?:s|ing)?|exceed\w*|overtak\w+|outscor\w+|superior(?:ity)?|ahead of",
    r"compares? favou?rably|leads(?! to)|above(?![,.])|wins",
    rf"(?:{_BETTER}){_GAP} (?:than|compared (?:to|with))",
    rf"(?:advantages?|gains?|improve(?:s|d|ments?)?|improving|boost|lead|margin|edge){_GAP} (?:over|upon)",
    r"improv(?:es|ed|ing) on",
)
BELOW = _any(
    r"under-?perform\w*|trail(?:s|ed|ing)(?! \w+(?:ion|ace|os)\b)|inferior|behind(?! the (?:idea|success))|below(?![,.])",
    r"falls? short|loses? to|(?:is|are|was|were)(?: \w+ly)? (?:outperformed|beaten|surpassed) by",
    rf"(?:{_WORSE}){_GAP} than",
)
LEVEL = _any(
    r"on[ -]par|comparabl[ey]|competitive (?:with|to)|match(?:es|ed)|as (?:well|good|accurate) as(?= \p{Lu})",
    r"(?:clos|narrow)(?:e?s|ed|ing)? the gap|catch(?:es)? up|equivalent|attains? within",
)
CONTRASTS = _any(r"than|compared (?:to|with)|versus|vs|relative to")
# A claim that goes both ways, or is denied, has no one direction.
HEDGES = _any(r"but not|but (?:trails|loses|falls|lags)|not(?: \w+)? (?:outperform|beat|surpass|better)|fails? to")

STATE_OF_THE_ART = r"(?:state[ -]?of[ -]?the[ -]?art|sota)"
_EARLIER = r"(?:previous(?:ly)?|prior|existing|published|reported|earlier|known)"
BEST = _any(
    rf"(?:achiev|obtain|establish|set|reach|get|yield|attain|deliver|provid|giv|demonstrat|advanc|push|produc)\w*"
    rf"(?:(?! (?:over|than|to|with|near|nearly|of|against)\b) [^ ;:]{{1,30}}){{0,4}}? {STATE_OF_THE_ART}",
    rf"new(?: [\w-]+)? (?:{STATE_OF_THE_ART}|record|best)|(?:is|are) (?:the )?{STATE_OF_THE_ART}",
    rf"(?:outperform|surpass|improv|beat|exceed)\w*(?: (?:up)?on| over)?(?: the| all| other)?(?: {_EARLIER}| current)?"
    rf" {STATE_OF_THE_ART}",
    rf"(?:outperform|surpass|beat|exceed)\w*(?: even)? (?:all|every) {_EARLIER}",
    rf"(?:outperform\w*|surpass\w*|beat\w*|exceed\w*|better than|improv\w+ over) the (?:best {_EARLIER}|{_EARLIER} best)",
    rf"the (?:best|highest)(?: [\w-]+){{1,3}} (?:reported|to date|so far)|(?:achiev|obtain)\w+ the (?:best|highest) {_EARLIER}",
    r"(?:atop|tops|first (?:place )?on) the(?: [\w-]+)? leaderboard",
)
SAVES = _any(
    r"faster|cheaper|speed-?ups?|[\d.]+ ?(?:[x×%]|times) (?:smaller|lighter|fewer|less)|more(?: \w+)?[ -]efficient",
    r"(?:fewer|less|lower|reduc\w+|cuts?|halv\w+|fraction|quarter|half|third|tenth|only [~∼]?[\d.]+[%MB]?)"
    rf"{_GAP} (?:parameters|latency|memory|compute|computation(?:al)?|costs?|FLOPs|(?:inference|training|running) time)",
)
CAUSES = _any(
    r"because|due to|owing to|caus(?:es?|ed)|explain(?:s|ed)?|accounts? for|attribut(?:ed|able)|responsible for",
    r"(?:leads?|led|contributes?) to|(?:stems?|arises?) from|driven by|depends? on|induces?|harms?|hurts?",
    r"(?:is|are) (?:\w+ )?(?:crucial|critical|essential)",
)
CHANGES = _any(
    r"improve[sd]?|improving|improvements?|gains?|boosts?|helps?|increase[sd]|decrease[sd]|reduce[sd]|drop(?:s|ped)",
    r"degrade[sd]?|declin(?:es|ed)|falls|fell|grows|grew|rises|rose|widens|shrinks|retain(?:s|ed|ing)|keeps|preserves",
    r"(?:correlat|associat)(?:es?|ed) with|significant(?:ly)?|suggests?|indicates?|inhibit(?:s|ed)|enhance[sd]",
)
ATTAINS = _any(r"(?:achiev|reach|obtain|attain|scor|yield)(?:e?s|ed|e|ing)?")
FIGURE = regex.compile(r"(?<![\w.-])\d++(?:\.\d++|(?= ?%))(?![\w-])")

OWN_VOICE = _any(r"we|our|(?:this|the present) (?:paper|work|study|article|report|letter)|here|the proposed")
DESCRIBES = _any(
    r"(?:we|paper|work|study|article)(?: \w+){0,2} (?:propos|introduc|present|describ|develop|design|us|train|appl"
    r"|evaluat|test|stud|investigat|analy[sz]|explor|examin|compar|conduct|perform|combin|extend|build|adopt|measur"
    r"|run|sampl|collect|focus|address|leverag|employ)(?:e[sd]?|s|ed|y|ie[sd])?",
    r"^to \w+|(?:is|are) (?:designed|used|composed|trained)|consists? of",
)
# A finding about earlier work is background, unless the sentence is in the paper's own voice too.
OF_OTHERS = _any(
    r"(?:recent|previous|prior|earlier|past|many|several)(?: [\w-]+){0,2} (?:works?|stud(?:y|ies)|findings|research"
    r"|progress|advances|papers|years|improvements)",
    r"recently|(?:has|have) (?:\w+ )?been (?:shown|found|reported|proposed)|(?:is|are) known|et al\W{1,9}\w{0,5}\W{0,2}"
    r"(?:show|found|report|propos)\w*",
)
NO_FINDING = _any(
    r"future|we (?:\w+ )?(?:hope|plan|believe|expect|aim|will|would|hypothesi[sz]ed?|encourage|recommend|ask|leave|thank)",
    r"(?:is|are|made?) (?:\w+ )?(?:available|released)|open-source|we (?:\w+ )?release|https?|our (?:goal|aim)",
    r"we (?:did|do|have) not (?:yet )?(?:test|evaluat|measur|stud|explor)\w*|is organi[sz]ed|(?:in )?section \d",
    r"further (?:work|research|stud(?:y|ies))|whether|remains? to be|(?:interesting|promising) (?:\w+ )?direction",
    r"(?:demonstrat|show|verif|validat|confirm|illustrat|highlight)\w* (?:the|its) (?:effectiveness|efficacy|importance)",
)
