"""The ways in which English research prose states a finding, and those in which it states something else.

These run on single sentences of bounded length, and every gap in them is bounded too.
"""

import regex


def _any(*choices: str) -> regex.Pattern[str]:
    return regex.compile(rf"\b(?:{'|'.join(choices)})(?!\w)", regex.IGNORECASE)


_WORD = r" [^ ;:]{1,30}"
# Up to a few words of one clause.
_GAP = rf"(?:{_WORD}){{0,5}}?"

# Saying outright that something was found.

_SHOW = (
    r"(?:show(?:s|ed|n)?|finds?|found|demonstrat(?:e[sd]?|ing)|reveal(?:s|ed)?|observed?|confirm(?:s|ed)?"
    r"|conclude[sd]?|indicate[sd]?|suggest(?:s|ed)?|proved?|verif(?:y|ied)|discover(?:ed)?|establish(?:ed)?)"
)
_EVIDENCE = (
    r"(?:results?|experiments?|evaluations?|analys[ie]s|evidence|stud(?:y|ies)|findings?|data|simulations?"
    r"|measurements?|observations?|ablations?|comparisons?)"
)
REPORTS = _any(
    rf"(?<!what |as )we(?: (?:also|further|have|first|then|now|indeed|thus|can|here|\w+ly)){{0,3}} {_SHOW}(?! which)",
    rf"and(?: \w+ly)? {_SHOW} (?:that|it)",
    rf"{_EVIDENCE}(?:{_WORD}){{0,10}}? {_SHOW}",
    r"(?:shows|reveals|demonstrates|confirms) that",
    r"showed|revealed|showing that|it (?:is|was)(?: also)? (?:shown|found|observed|noted) that|turns out",
    r"we (?:describe|report|identify|identified) (?:an? new (?:species|genus)|the (?:first|discovery|observation))",
    r"p ?[<=] ?0?\.\d+",
)

# Comparing.

_BETTER = r"better|higher|stronger|greater|larger|more (?:accura|effective|robust|reliab|precise)\w*"
_WORSE = r"worse|weaker|poorer|less (?:accura|effective|robust|reliab|precise)\w*"
ABOVE = _any(
    r"out-?perform\w*|surpass\w*|beat(?:s|ing)?|exceed\w*|overtak\w+|outscor\w+|superior(?:ity)?|ahead of",
    r"compares? favou?rably|leads(?! to)|(?<!the )above(?![,.]| each| all)|wins|tops",
    rf"(?:{_BETTER}){_GAP} (?:than|compared (?:to|with))",
    rf"(?:advantages?|gains?|improve(?:s|d|ments?)?|improving|boost|lead|margin|edge){_GAP} (?:over|upon)",
    rf"(?:helps?|gains?|benefits?|improves?|pays? off) more{_GAP} than",
    r"improv(?:es|ed|ing) on|pulls?(?: \w+)? (?:ahead|away)",
)
BELOW = _any(
    r"under-?perform\w*|trail(?:s|ed)|inferior|below(?![,.])|falls? short|loses? to",
    r"(?<!(?:lies?|ideas?|intuition|reasons?|motivation|mechanisms?) )behind",
    r"(?:is|are|was|were)(?: \w+ly)? (?:outperformed|beaten|surpassed) by",
    rf"(?:{_WORSE}){_GAP} than",
)
LEVEL = _any(
    r"on[ -]par|comparabl[ey]|competitive (?:with|to|results|performances?)|match(?:es|ed)|equivalent|attains? within",
    r"(?:performs?|does|works?) as well as|as (?:good|accurate) as",
    r"(?:clos|narrow|eras)(?:e?s|ed|ing|e)? the (?:gap|lead)|catch(?:es)? up",
)
CONTRASTS = _any(r"than|compared (?:to|with)|versus|vs|relative to")
PRAISES = _any(_BETTER, r"improve\w*|gains?")
# A claim that goes both ways, or is denied, has no one direction.
HEDGES = _any(
    r"(?:but|though|yet) not|vanish\w*|disappear\w*",
    r"(?:not|cannot|no longer|never|fails? to)(?: \w+)? (?:outperform|beat|surpass|exceed|improve|better|help)s?",
    r"no (?:\w+ )?(?:better|worse|advantage|gain|improvement)",
)

# Passing a verdict on earlier work. A bare "our results contradict theirs" is not here: it does not say what was found.

_CLAIMED = r"(?:reported|published|claimed|believed|thought|assumed)"
_FORMER = rf"(?:earlier|previous|prior|original|common|popular|conventional|{_CLAIMED})"
# Not "work" or "studies": "unlike previous work" nearly always introduces a method.
_STATEMENTS = r"(?:claims?|findings?|reports?|results?|conclusions?|beliefs?|wisdom)"
_FORMER_STATEMENTS = (
    rf"(?:{_FORMER}(?: \w+)? {_STATEMENTS}|{_STATEMENTS} (?:of|by|{_CLAIMED})|what (?:\w+ ){{1,3}}{_CLAIMED})"
)
_LEAD = r"(?:gains?|leads?|advantages?|improvements?|benefits?|superiority|ranking|ordering)"
SETS_AGAINST_EARLIER = _any(
    rf"(?:contrary to|in contrast (?:to|with)|unlike|at odds with|in line with|consistent with|in agreement with"
    rf"|confirming|contradicting)(?: the| some)? {_FORMER_STATEMENTS}"
)
VERDICT = _any(
    r"(?:not|cannot|unable to|fail(?:s|ed)? to)(?: be| able to)?(?: \w+ly)? (?:reproduc|replicat|confirm)\w*",
    rf"(?:reproduce[sd]?|replicate[sd]?|confirm(?:s|ed)?) the (?:\w+ )?{_CLAIMED}{_GAP} (?:of|for)",
    SETS_AGAINST_EARLIER.pattern,
    rf"than(?: \w+){{0,3}} {_CLAIMED}(?=[,.;:]| by| in| for)|(?:short of|below) (?:the|its|their) {_CLAIMED}",
    rf"(?:contradict|refute|challenge|overturn|confirm|support|corroborate)s? the (?:\w+ )?{_STATEMENTS} that",
    rf"{_LEAD} of{_GAP} over{_GAP} (?:holds?|persists?|shrinks?|narrows?|vanish(?:es)?|disappears?)",
    rf"{_CLAIMED} {_LEAD}{_GAP} (?:holds?|persists?|shrinks?|vanish(?:es)?|disappears?|(?:is|are) due to)",
)

# Claiming to be the best. To come near the state of the art, or to compare with it, is not that.

STATE_OF_THE_ART = r"(?:state[ -]?of[ -]?the[ -]?art|sota)"
_EARLIER = r"(?:previous(?:ly)?|prior|existing|published|reported|earlier|known)"
_REACH = r"(?:achiev|obtain|establish|set|reach|get|yield|attain|deliver|provid|giv|demonstrat|advanc|push|produc)\w*"
_BEAT = r"(?:outperform|surpass|beat|exceed)\w*"
_EARLIER_BEST = rf"(?:the )?(?:best {_EARLIER}|{_EARLIER} best)"
BEST = _any(
    rf"{_REACH}(?:(?! (?:over|than|to|with|near|nearly|of|against)\b){_WORD}){{0,4}}? {STATE_OF_THE_ART}",
    rf"new(?: [\w-]+)? (?:{STATE_OF_THE_ART}|record|best)|(?:is|are) (?:the )?{STATE_OF_THE_ART}",
    rf"(?:{_BEAT}|improv\w+|gains?)(?: (?:up)?on| over)?(?: the| all| other)?(?: {_EARLIER}| current)?"
    rf" {STATE_OF_THE_ART}",
    rf"{_BEAT}(?: even)? (?:all|every) {_EARLIER}",
    rf"(?:{_BEAT}|better than|(?:improv\w+|gains?) (?:over|compared (?:to|with))) {_EARLIER_BEST}",
    r"the (?:best|highest)(?: [\w-]+){1,3} (?:reported|to date|so far)",
    rf"(?:achiev|obtain)\w+ the (?:best|highest) {_EARLIER}",
    rf"no (?:other|{_EARLIER})(?: [\w-]+){{1,3}} (?:better|higher|outperforms|beats|matches)",
    r"(?:atop|tops|first (?:place )?on) the(?: [\w-]+)? leaderboard",
)
LESS_THAN_BEST = regex.compile(
    r"(?:,| and| but| while|;)(?: \w+){0,2} (?:strong|competitive|comparable|on[ -]par|close to|near(?:ly)?|second)\b"
)

# Costs, causes, effects and scores.

_FRACTION = r"fraction|quarter|half|third|tenth"
_COST = r"parameters|latency|memory|compute|computation(?:al)?|costs?|FLOPs|(?:inference|training|running) time"
SAVES = _any(
    rf"faster|cheaper|(?:twice|times) as fast|(?:{_FRACTION}) (?:of )?the time|more(?: \w+)?[ -]efficient",
    r"speed-?ups? (?:of|over)|(?:\d[\d.]{0,6} ?[x×%]|fold|times) (?:speed-?up|smaller|lighter|fewer|less)",
    rf"(?:fewer|less|lower|reduc\w+|cuts?|halv\w+|{_FRACTION}|only [~∼]?[\d.]+[%MB]?){_GAP} (?:{_COST})",
)
CAUSES = _any(
    r"because|due to|owing to|caus(?:es?|ed)|explain(?:s|ed)?|accounts? for|attribut(?:ed|able)|responsible for",
    r"(?:leads?|led|contributes?) to|(?:stems?|arises?) from|driven by|(?:depends?|hinges?) on|induces?|harms?|hurts?",
    r"(?:is|are) (?:the |a )?(?:\w+ )?(?:crucial|critical|essential|reason)",
)
CHANGES = _any(
    r"improve[sd]?|improving|improvements?|gains?|boosts?|helps?|benefits?|enhance[sd]|increase[sd]|grows|grew|rises",
    r"rose|widens|decrease[sd]|reduce[sd]|drop(?:s|ped)|loses?|suffers?|deteriorate[sd]|degrade[sd]?|declin(?:es|ed)",
    r"falls|fell|shrinks|inhibit(?:s|ed)|retain(?:s|ed|ing)|keeps|preserves",
    r"(?:correlat|associat)(?:es?|ed) with|significant(?:ly)?|suggests?|indicates?",
)
ATTAINS = _any(r"(?:achiev|reach|obtain|attain|scor|yield)(?:e?s|ed|e|ing)?")
FIGURE = regex.compile(r"(?<![\w.-])\d++(?:\.\d++|(?= ?%))(?![\w-])")

# Whose work it is, and what is no finding.

OWN_VOICE = _any(r"we|our|(?:this|the present) (?:paper|work|study|article|report|letter)|here|the proposed")
CITES = regex.compile(r"\[\d|\bet al\b|\b(?:19|20)\d\d[a-z]?[;)]")
DESCRIBES = _any(
    r"(?:we|paper|work|study|article)(?: \w+){0,2} (?:propos|introduc|present|describ|develop|design|us|train|appl"
    r"|evaluat|test|stud|investigat|analy[sz]|explor|examin|compar|conduct|perform|combin|extend|build|adopt|measur"
    r"|run|sampl|collect|focus|address|leverag|employ|learn|optimi[sz]|formulat|fine-tun)(?:e[sd]?|s|ed|y|ie[sd])?",
    r"(?:allows?|lets?|enables?) us|^to (?!our|summari[sz]e|conclude)\w+",
    r"(?:is|are|was|were|can be) (?:designed|used|composed|trained)|consists? of",
)
# "We test it on maps, where it beats..." goes on to the outcome.
GOES_ON_TO_OUTCOME = _any(r"(?:where|and) (?:it|they)")
POINTS_TO_EXHIBIT = _any(r"^(?:as (?:\w+ ){0,4}in |in |from )?(?:table|figure|fig\.) \d+")
OF_OTHERS = _any(
    r"(?:recent|previous|prior|earlier|past|many|several)(?: [\w-]+){0,2} (?:works?|stud(?:y|ies)|findings|research"
    r"|progress|advances|papers|years|improvements)",
    r"recently|(?:has|have) (?:\w+ )?been (?:shown|found|reported|proposed)|(?:is|are) known",
    r"et al\W{1,9}\w{0,5}\W{0,2}(?:show|found|report|propos)\w*",
)
NO_FINDING = _any(
    r"we (?:\w+ )?(?:hope|plan|believe|expect|aim|will|would|hypothesi[sz]ed?|encourage|recommend|ask|leave|thank)",
    r"future|ongoing work|further (?:work|research|stud(?:y|ies))|remains? to be",
    r"(?:interesting|promising) (?:\w+ )?direction",
    r"(?:is|are|made?) (?:\w+ )?(?:available|released)|open-source|we (?:\w+ )?release|https?",
    r"our (?:goal|aim)|whether|we (?:did|do|have) not (?:yet )?(?:test|evaluat|measur|stud|explor)\w*",
    r"is organi[sz]ed|section \d|appendix",
    r"(?:demonstrat|show|verif|validat|confirm|illustrat|highlight)\w* (?:the|its) (?:effectiveness|efficacy)",
)
