"""Payment card numbers. The layout is read here, and the library checks the issuer, the length and the Luhn digit."""

from collections.abc import Iterator

import regex
from pydantic_extra_types.payment import PaymentCardBrand, PaymentCardNumber

from citeloom_domain.parsed import Extent

# Unbroken digits of another length are far more often an id, a barcode or a timestamp.
USUAL_LENGTHS = (15, 16)
LABEL_REACH = 40
_NUMBER = regex.compile(
    r"""(?ax)
    (?=\d{4})
    (?<! [\w/+] | \w- | \d\. )                # not part of a word, a path, a phone number or a fraction
    (?<! (?<![\w/]) \w\w\d\d [ \xa0] (?=\d{4}[ \xa0]) )  # nor of an IBAN or a longer run of groups
    (?: \d{13,19}
      | \d{4} (?P<gap>[ \xa0-]) \d{6} (?P=gap) \d{4,5}
      | (?P<first_16> \d{4} (?P<gap>[ \xa0-]) \d{4} (?P=gap) \d{4} (?P=gap) \d{4} )
        (?! (?P=gap) \d{4} ) (?: (?P=gap) \d{3} )? )
    (?! \w | [.-]\d )
    """
)
_CARD_LABEL = regex.compile(r"(?i)card|visa|amex")
# About one in forty other numbers of 16 digits passes every check, so the name of the field decides.
_OTHER_LABEL = regex.compile(
    r"(?r)(?:(?i:order|tracking|invoice|serial|ticket|ref(?:erence)?|(?<![a-z])id)|Id)"
    r"(?i:[ _-]?(?:number|no\.?|code))?(?: is)?[\s\"':=#]*\Z"
)


def find_cards(text: str) -> Iterator[Extent]:
    for match in _NUMBER.finditer(text):
        before = text[max(0, match.start() - LABEL_REACH) : match.start()]
        is_usual = match["gap"] or len(match[0]) in USUAL_LENGTHS
        # Three more digits are the end of a long number, or else a security code.
        is_valid = any(_is_card(number) for number in (match[0], match["first_16"]) if number)
        if is_valid and (is_usual or _CARD_LABEL.search(before)) and not _OTHER_LABEL.search(before):
            yield match.span()


def _is_card(number: str) -> bool:
    try:
        return PaymentCardNumber("".join(filter(str.isdigit, number))).brand != PaymentCardBrand.other
    except ValueError:
        return False
