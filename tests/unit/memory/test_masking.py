"""What is masked, and what is left alone."""

import json
import random
import string
import uuid

import pytest
import redact_secret

from citeloom_common.settings import Settings
from citeloom_domain.memory.episodes import NewEpisode
from citeloom_domain.memory.markers import MASKS, masked_kinds
from citeloom_domain.redaction.masking import mask
from citeloom_query_api.answering.chat.model import ChatRequest
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.base.redaction import is_same_text, redact
from tests.support.credentials import HEX, KEYS, SETTINGS, URL_SAFE, card, drawn, private_key, with_check_digit

KEY, PASSWORD, PRIVATE_KEY, CARD = MASKS.values()
FRAMES = [
    "{}",
    "Here it is: {}.",
    "Use {} for now",
    "“{}”, she said",
    "密钥是{}。",
    "🦆 `{}`\n",
    r"one\n{}\ntwo",
    "({}.)",
]
# It passes every check of a card.
VISA = with_check_digit("4" + "02400712345678")
ORDINARY = [
    "See doi:10.1177/0956797611417632, arXiv:2106.09685v2 and ISBN 978-0-306-40615-7 (9780306406157).",
    "Call +44 20 7946 0958 or +4915112345678 at 2031-03-04T10:00:00.123456+01:00, which is 1930384800123456.",
    f"Order {VISA}, order number is {VISA}, tracking no. {VISA}, invoice #{VISA}, https://shop.example.org/a/{VISA}",
    json.dumps({"order_id": VISA, "parcelId": int(VISA), "score": float(f"0.{VISA}"), "max_tokens": 4096}),
    f"Parcel 9400 {' '.join(VISA[at : at + 4] for at in range(0, 16, 4))} 12, and 1Z999AA10123456784.",
    f"Pay to DE89 {' '.join(VISA[at : at + 4] for at in range(0, 16, 4))} 00.",
    "The secret: patience always wins. Password: forgotten again. My password is weak, and the key is consistency.",
    '{"secret": "I am afraid of geese", "token": "classification"}',
    "The password is SHA-256 hashed, the password is 12-character, and your password is incorrect!",
    "Its BibTeX key is Liu2019RoBERTaAR, and the token is bert-base-uncased-2019.",
    'password = getpass.getpass()\napi_key = os.environ["OPENAI_API_KEY"]\npassword=${DB_PASSWORD_2}',
    "password = settings.neo4j_password\nsecret = SECRET_PREFIX + suffix",
    "A file begins with -----BEGIN " + "PRIVATE KEY----- and scikit-learn is sk-learn.",
    "password: required",
    "password: **required**",
    "**Password:** Required\n**API key:** optional",
    "user: ilse\npassword:\nhost2: fenwold\napi_key:\n  oauth2Client3Name4Ref: wiki",
    "Enter password:\nilse@fenwold:~$\nPassword:\n3-factor login failed\nLost password:\nilse@example.org",
    "I sent the password to ravi2031, and set the password to expire. Change your password to something long!",
    "For an access token getAccessTokenSilentlyOrWithPopup is called. The API key documentation/v2/overview says so.",
]


@pytest.mark.parametrize("name", KEYS)
def test_a_key_is_masked_whole_wherever_it_stands(name):
    rng = random.Random(name)
    for frame in FRAMES:
        secret = KEYS[name](rng)
        assert mask(frame.format(secret)) == frame.format(PRIVATE_KEY if "\n" in secret else KEY)


@pytest.mark.parametrize(("name", "seed"), [("openai project", 2), ("jwt", 379)])
def test_a_key_is_masked_whole_when_a_part_of_it_could_be_the_secret_of_an_aws_key_id(name, seed):
    rng = random.Random(seed)
    assert mask(f"{KEYS['aws key id'](rng)} {KEYS[name](rng)}") == f"{KEY} {KEY}"


def test_a_value_is_known_by_what_stands_around_it():
    rng = random.Random(1)
    keys = ["My API key is {}.", "the Mistral key is {}, thanks", "My token for the wiki is: {}", '{{"token": "{}"}}']
    for frame in [*SETTINGS.values(), *keys]:
        assert mask(frame.format(drawn(rng, 32))) in (frame.format(KEY), frame.format(PASSWORD))
    assert mask(f"client_secret: {drawn(rng, 32, string.ascii_letters)}") == f"client_secret: {KEY}"
    for key in ("clk_" + drawn(rng, 43, URL_SAFE), "sk-" + drawn(rng, 32, HEX), "ya29" + "." + drawn(rng, 120)):
        assert mask(f"Try {key} now") == f"Try {KEY} now"
    for frame in ("My password is {}.", "password: {}", "The wifi password for the lab is “{}”, I think"):
        assert mask(frame.format("hunter" + "2")) == frame.format(PASSWORD)
    for frame in ('{{"password": "{}"}}', "DB_PASSWORD={}", "password: {}\nport: 5432"):
        assert mask(frame.format("sword" + "fish")) == frame.format(PASSWORD)


def test_a_labelled_value_is_masked_however_it_is_pasted():
    rng = random.Random(8)
    layouts = [
        "Here is my LABEL:\n\n{}",
        "LABEL:\r\n{}\r\nThanks",
        "**LABEL:** {}",
        "- **LABEL**: `{}`",
        "My LABEL is **{}**",
        "LABEL:  {}",
        "My LABEL is  {}",
        "the LABEL is\n```\n{}\n```",
        "the LABEL for the wiki is:\n\n```text\n{}\n```",
        "I changed my LABEL to {}.",
        "The LABEL was reset to {} today",
    ]
    for layout in layouts:
        frame = layout.replace("LABEL", "password")
        assert mask(frame.format("hunter" + "2")) == frame.format(PASSWORD)
    for layout in [*layouts, "Here's my LABEL {}", "LABEL\n{}"]:
        frame = layout.replace("LABEL", "API key")
        for key in (drawn(rng, 32), drawn(rng, 32, HEX), drawn(rng, 42) + "=="):
            assert mask(frame.format(key)) == frame.format(KEY)
    assert mask("**Password:** sword" + "fish") == f"**Password:** {PASSWORD}"


def test_a_private_key_is_masked_when_it_is_cut_off_or_on_one_line():
    key = private_key(random.Random(2))
    pgp = key.replace("RSA", "PGP").replace("KEY-", "KEY BLOCK-").replace("-\n", "-\nVersion: 2\n\n", 1)
    for each in (key[:310], key.replace("\n", " "), key.replace("\n", r"\n"), pgp):
        assert mask(f"Mine: {each}") == f"Mine: {PRIVATE_KEY}"
    assert set(json.loads(mask(json.dumps(key.split("\n"))))) == {PRIVATE_KEY}


def test_a_card_number_needs_an_issuer_and_its_check_digit():
    rng = random.Random(3)
    for frame in [*FRAMES[1:], "Ilse,{},12/31", "I paid for the order with {} 12/31", "12/2031 {}"]:
        for separator in ("", " ", "-") * 5:
            assert mask(frame.format(card(rng, separator))) == frame.format(CARD)
    long = with_check_digit("62" + drawn(rng, 16, string.digits))
    assert mask(f"Post {long}, card {long}") == f"Post {long}, card {CARD}"
    for number in (VISA[:-1] + str(9 - int(VISA[-1])), with_check_digit("1" + VISA[1:-1])):
        assert mask(f"My card is {number}.") == f"My card is {number}."


def test_ordinary_text_and_identifiers_are_left_alone():
    rng = random.Random(4)
    frames = ["{}", "The cache key is {}.", "Fixed in {}", '{{"key": "{}"}}']
    ids = [each for _ in range(50) for each in (uuid.UUID(int=rng.getrandbits(128)), drawn(rng, 40, HEX))]
    for text in [*ORDINARY, *(frame.format(each) for frame in frames for each in ids)]:
        assert mask(text) == text


def test_the_library_is_not_given_a_word_on_which_it_would_be_slow(monkeypatch):
    scanned = []
    monkeypatch.setattr(redact_secret, "scan", lambda text, limits: scanned.append(text.split()) or [])
    text = f"Before {'eyJ' * 10_000} after"
    assert (mask(text), scanned) == (text, [["Before", "after"]])


def random_record(rng, depth=0):
    """A record, and the same with masks."""
    if depth < 3 and rng.random() < 0.6:
        sides = zip(*(random_record(rng, depth + 1) for _ in range(rng.randint(1, 4))), strict=True)
        is_list = rng.random() < 0.5
        return [list(side) if is_list else {f'f"{n}': each for n, each in enumerate(side)} for side in sides]
    frame = rng.choice(FRAMES) + rng.choice(["", ' "a/b" \\', " \ud800", " é\t"])
    key, plain = KEYS[rng.choice(list(KEYS))](rng), rng.choice([None, 1.5e30, -7, "", frame, *ORDINARY])
    masked_key = frame.format(PRIVATE_KEY if "\n" in key else KEY)
    return rng.choice([(frame.format(key), masked_key), (int(card(rng)), CARD), (plain, plain)])


def test_json_stays_valid_and_loses_only_its_secrets():
    rng = random.Random(5)
    for _ in range(300):
        record, expected = random_record(rng)
        text = json.dumps(record, ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 2]))
        text = text.encode(errors="backslashreplace").decode().replace("/", rng.choice(["/", r"\/"]))
        masked = mask(text)
        assert json.loads(masked.encode()) == expected
        assert mask(masked) == masked
        assert record != expected or masked == text


def test_any_mix_of_secrets_and_noise_loses_the_secrets_and_is_masked_once():
    rng = random.Random(6)
    noise = [*ORDINARY, *MASKS.values(), "password:", "api_key=", "token is", "Bearer", '"', "\\", "\0", "-----BEGIN"]
    for _ in range(500):
        secrets = [KEYS[name](rng) for name in rng.sample(list(KEYS), 2)]
        pieces = [*secrets, *rng.sample(noise, 4)]
        masked = mask(rng.choice(" \n").join(rng.sample(pieces, len(pieces))))
        assert not any(secret[len(secret) // 2 :][:10] in masked for secret in secrets)
        assert mask(masked) == masked


async def test_a_request_is_masked_but_for_its_ids_unless_the_setting_is_off():
    key, on = KEYS["github"](random.Random(7)), Settings()
    history = [{"role": "user", "text": f"Card {VISA}", "speaker": key}]
    request = ChatRequest(user_id=VISA, id=key, message=f"Use {key}", system=key, history=history)

    masked = await redact(request, on)

    assert (masked.user_id, masked.id, masked.message, masked.system) == (VISA, key, f"Use {KEY}", KEY)
    assert masked_kinds(masked.history[0].text, masked.history[0].speaker) == ["key", "card_number"]
    assert await redact(request, Settings(redact_secrets=False)) == request
    assert await is_same_text(request.message, masked.message)
    assert await is_same_text(masked.message, request.message)
    assert not await is_same_text(masked.message, "Use none")
    with pytest.raises(Problem, match="title, with its secrets masked"):
        await redact(NewEpisode(user_id="ilse", text="Hm.", title=f"Card {VISA}".rjust(300)), on)
