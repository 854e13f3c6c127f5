"""Reading cards however people type them, and finding them in a hand."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, groupby, product
from math import comb, prod
from typing import Literal, NamedTuple

from bot.games.cards import ACE, HIGH_ACE, JOKER, KINDS, Card, Hand, Suit, distinct
from bot.games.game import Refusal

_MOST_MEANINGS = 500

_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_SHORT_CODE_PARTS = re.compile(r"regional_indicator_|keycap_|_suit\b")
_PICTURED = re.compile(
    r"(?:PLAYING CARD|REGIONAL INDICATOR SYMBOL LETTER|NEGATIVE SQUARED LATIN CAPITAL LETTER) (.+)"
)
# Apostrophes, as in the 6’s that 6s is corrected to; accents; and what styles an emoji.
_DROPPED = re.compile("['‘’‛ʼ′´\u0300-\u036f\ufe0e\ufe0f\u20e3]")
_DASH = re.compile(r"[−~]|\.{2,}")
_SPACING = ("P", "Z", "Sm", "Sk", "Cc")

MAX_TYPED = 200


class TooVague(Refusal):
    """Ranks without suits could be filled in from a large hand in too many ways to try."""


class OneCardOnly(Refusal):
    """Several cards were typed for a move that takes one."""


@dataclass
class NoneHeld(Refusal):
    """The hand has no card that the text could mean."""

    cards: tuple[Card, ...]
    """All that the text could mean."""


class Named(NamedTuple):
    """One card, of which only the rank or only the suit may have been given."""

    rank: int | None
    suit: Suit | None

    def matches(self, card: Card) -> bool:
        if card == JOKER:
            return self == _JOKER_NAMED
        return self.rank in (None, card.rank) and self.suit in (None, card.suit)

    @property
    def card(self) -> Card | None:
        return None if self.rank is None or self.suit is None else Card(self.suit, self.rank)


_JOKER_NAMED = Named(JOKER.rank, JOKER.suit)


@dataclass(frozen=True)
class Typed:
    """Every reading of some typed cards."""

    readings: tuple[tuple[Named, ...], ...]
    """More than one for `1S`, an ace or a ten, and for `A-8S`, whose ace is low or high."""
    stand_for: tuple[Named, ...] = ()
    """What any of its jokers were said to be, as in `JK=6H`."""

    @property
    def is_one_card(self) -> bool:
        return all(len(reading) == 1 for reading in self.readings)

    @property
    def whole(self) -> list[Hand]:
        """The readings that give each card's rank and suit."""
        return [
            tuple(card for named in reading if (card := named.card))
            for reading in self.readings
            if all(named.card for named in reading)
        ]

    def held_in(self, hand: Sequence[Card]) -> list[Hand]:
        """Return each choice of cards from a hand that this could mean, in the order typed."""
        found: dict[Hand, Hand] = {}
        for reading in self.readings:
            found = _choices(reading, hand) | found
        return sorted(found.values())

    def fits_in(self, hand: Sequence[Card]) -> bool:
        """Return whether a hand has cards that this could mean."""
        return any(
            all(times <= len(cards) for times, cards in _groups(reading, hand))
            for reading in self.readings
            if len(reading) <= len(hand)
        )

    def candidates(self, hand: Hand) -> Hand:
        """List the held cards that this could mean, for a move of one. Raises a Refusal if none.

        A card that is named in full is given in any case, for the game to say where it is.
        """
        if not self.is_one_card:
            raise OneCardOnly
        possible = tuple(card for (card,) in self.held_in(KINDS))
        if len(possible) == 1:
            return possible
        if held := tuple(card for card in possible if card in hand):
            return held
        raise NoneHeld(possible)


def _choices(reading: Sequence[Named], hand: Sequence[Card]) -> dict[Hand, Hand]:
    """Count the choices before listing them, and list each only once, whatever its order."""
    groups = list(_groups(reading, hand))
    count = prod(comb(len(cards), times) for times, cards in groups)
    if count > _MOST_MEANINGS:
        raise TooVague
    if not count:
        return {}
    # The cards are picked group by group, and then put back in the order typed.
    grouped = sorted(range(len(reading)), key=lambda index: reading.index(reading[index]))
    typed_order = sorted(range(len(reading)), key=grouped.__getitem__)
    picks = product(*(combinations(cards, times) for times, cards in groups))
    flat = (tuple(chain.from_iterable(pick)) for pick in picks)
    return {tuple(sorted(cards)): tuple(map(cards.__getitem__, typed_order)) for cards in flat}


def _groups(reading: Sequence[Named], hand: Sequence[Card]) -> Iterator[tuple[int, list[Card]]]:
    """Yield each different name's count, and the cards that it could mean.

    No two share a card, since a suit with no rank is only ever read by itself. Twins are both meant
    only if both are named in full.
    """
    counts, cards = Counter(reading), distinct(hand)
    for named, times in counts.items():
        if card := named.card:
            yield times, [card] * min(times, hand.count(card))
        else:
            yield times, [c for c in cards if named.matches(c) and (c.rank, c.suit) not in counts]


def plain(text: str) -> str:
    """Undo what keyboards do: lower case, ASCII digits, `-` for any dash, and spaces for marks."""
    text = _CUSTOM_EMOJI.sub(r" \1 ", _DROPPED.sub("", text)).replace("🔟", "10")
    text = _DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = _DASH.sub("-", _SHORT_CODE_PARTS.sub("", text))
    return "".join(map(_plain_letter, text))


def _plain_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter == "=":
        return letter
    if category == "Cf":
        return ""
    if category == "Pd":
        return "-"
    if category.startswith(_SPACING):
        return " "
    if pictured := _PICTURED.fullmatch(unicodedata.name(letter, "")):
        return f" {pictured[1].casefold()} "
    return str(unicodedata.decimal(letter, letter))


@dataclass
class Unreadable(Refusal):
    """The text names no card or move."""

    text: str


class TooLong(Refusal):
    """The text is over `MAX_TYPED` characters."""


_SUIT_WORDS = {
    Suit.SPADES: "s ♠ ♤ spade spades hukum hukam हुकुम हुकम हुक्म",
    Suit.HEARTS: "h ♥ ♡ ❤ ❣ heart hearts paan pan badam badaam पान बादाम बदाम",
    Suit.CLUBS: "c ♣ ♧ club clubs chidi chiri chidiya चिड़ी चिडी चिड़िया",
    Suit.DIAMONDS: "d ♦ ♢ 💎 diamond diamonds eent eet ईंट ईट इंट",
}
_RANK_WORDS = {
    1: "a ace ikka ekka इक्का",
    2: "2 two deuce dukki दुक्की",
    3: "3 three tikki तिक्की",
    4: "4 four chauka चौका",
    5: "5 five panja पंजा",
    6: "6 six chhakka छक्का",
    7: "7 seven satti satta सत्ती सत्ता",
    8: "8 eight attha अट्ठा",
    9: "9 nine nahla नहला",
    10: "10 t ten dahla दहला",
    11: "j jack knave gulam ghulam गुलाम ग़ुलाम",
    12: "q queen begum begam rani बेगम रानी",
    13: "k king badshah raja बादशाह राजा",
}


@dataclass(frozen=True)
class _Word:
    kind: Literal["suit", "rank", "dash"]
    value: int = 0


_WORDS = {
    **{plain(w): _Word("suit", suit) for suit, ws in _SUIT_WORDS.items() for w in ws.split()},
    **{plain(w): _Word("rank", rank) for rank, ws in _RANK_WORDS.items() for w in ws.split()},
    **dict.fromkeys(("-", "to", "से"), _Word("dash")),
}
_WORD = re.compile("|".join(map(re.escape, sorted(_WORDS, key=len, reverse=True))))
# Hindi's fillers stand between spaces: a vowel sign is no word character, and का ends इक्का.
_FILLER = re.compile(r"of|\b(?:the|and|ka|ki|aur)\b|(?<!\S)(?:का|की|और)(?!\S)")
_RANK_NAME = "ace|two|deuce|three|four|five|six|seven|eight|nine|ten|jack|knave|queen|king"
# "queens" is a plural, not the queen of spades.
_PLURAL = re.compile(rf"\b({_RANK_NAME})e?s\b")
_COUNTED = re.compile(rf"\s*(?:3|three|(4|four))\s+({_RANK_NAME}|10|[2-9ajqk]) ?e?s[\s-]*")
_PRICE_OR_COPIES = re.compile(r"\(\+\d+\)|×\d")
_JOKER_WORD = r"(?:(?:black|red|white) )?(?:jokers?|jokar|जोकर)|(?<![aqjk])jk(?![a-z])"
# Before a card that goes with it, as in `joker as 2s`, "as" is the ace of spades.
_STANDS_FOR = r" *= *| +(?:for|as(?! +(?:a|[23qk] ?[s♠]))) +(?:the +)?(?=\S+(?: +of +\w+)? *$)"
_JOKER = re.compile(rf"(?:{_JOKER_WORD})(?:(?:{_STANDS_FOR})([^\s=]+(?: +of +\w+| +[♠♥♣♦])?))?")
_JOKERS = re.compile(r"\b(?:(2|two)|3|three) +jokers\b")
_BUTTON_WORDS = {
    verb: re.compile(rf"^\s*(?:{english})\b|(?:{'|'.join(map(plain, hindi))})[\s-]*$")
    for verb, english, *hindi in (
        ("play", "play", "चलें"),
        ("draw", "take|dig for", "उठाएँ", "निकालें"),
        ("meld", "meld", "का मेल रखें"),
        ("layoff", "lay ?off", "जोड़ें"),
        ("discard", "discard", "फेंकें"),
    )
}
"""What the button of each command's move says besides its cards."""
_ORDINAL = re.compile(r"\b(1(?=st)|2(?=nd)|3(?=rd)|(?:[4-9]|10)(?=th))(..)\b")
_SUIT_BEFORE_CORRECTION = {"st": "s", "nd": "d", "rd": "d", "th": "h"}
# By the initials of suit, rank and dash: 4-6S, 4S-6S, S4-S6, 4S-S6 and their shorter forms.
_RANGE = re.compile("(rs?|sr)d+(rs?|sr)")
_ONE = re.compile(r"\bone\b|(?<!\d)1(?:(?!\d)|(?=23))")


def read(text: str, command: str = "") -> Typed:
    """Read a card, or a list such as `4s 5s 6s`, `4,5,6 of spades`, `4-6S`, `Q H S D` or `QQQ`.

    Jokers may stand anywhere among them, and the words on the button of that `command`'s move
    around them. Raises Unreadable or TooLong.
    """
    words = _JOKERS.sub(lambda said: " jk " * (2 if said[1] else 3), card_words(text, command))
    meanings = [found[1] for found in _JOKER.finditer(words)]
    stand_for = tuple(_stood_for(text, meaning) for meaning in meanings if meaning)
    jokers, words = (_JOKER_NAMED,) * len(meanings), _JOKER.sub(" ", words).replace("=", " ")
    if jokers and not _FILLER.sub("", words).strip(" -"):
        return Typed((jokers,), stand_for)
    # A 1 is an ace, or a ten that lost its nought. An ace that ends a range is low or high.
    readings = (
        _reading(text, _ONE.sub(one, _without_ordinals(singular)), ace) + jokers
        for singular in _without_plurals(words)
        for one, ace in product(("a", "10"), (ACE, HIGH_ACE))
    )
    return Typed(tuple(dict.fromkeys(readings)), stand_for)


def _stood_for(text: str, words: str) -> Named:
    named, *others = _reading(text, _ONE.sub("a", _without_ordinals(words)), ACE)
    if others:
        raise Unreadable(text)
    return named


def card_words(text: str, command: str) -> str:
    """Return text made `plain`, without the words of that command's button. Raises TooLong."""
    if len(text) > MAX_TYPED:
        raise TooLong
    words = plain(_PRICE_OR_COPIES.sub(" ", text))
    return _BUTTON_WORDS[command].sub(" ", words) if command else words


def _without_plurals(words: str) -> list[str]:
    """Spell out `three 4s` and `queens`. `3 4s` may also be two spades, so it gives both."""
    singular = _PLURAL.sub(r"\1", words)
    if counted := _COUNTED.fullmatch(words):
        spelt_out = f"{counted[2]} " * (4 if counted[1] else 3)
        in_figures = words.strip()[0].isdigit() and len(counted[2]) < 3
        return [singular, spelt_out] if in_figures else [spelt_out]
    return [singular]


def _without_ordinals(words: str) -> str:
    """Undo a phone's `6th` for `6h`, unless a suit is given apart, as in `6th of spades`."""
    if any(word in _WORDS and _WORDS[word].kind == "suit" for word in words.split()):
        return _ORDINAL.sub(r"\1", words)
    return _ORDINAL.sub(lambda found: found[1] + _SUIT_BEFORE_CORRECTION[found[2]], words)


def _reading(text: str, words: str, ace: int) -> tuple[Named, ...]:
    chunks = _FILLER.sub(" ", words).split()
    if not chunks or any(_WORD.sub("", chunk) for chunk in chunks):
        raise Unreadable(text)
    phrases = [[_WORDS[word] for word in _WORD.findall(chunk)] for chunk in chunks]
    if not all(map(_stands_alone, phrases)):
        # Ranks and suits are shared between the chunks.
        phrases = [[word for phrase in phrases for word in phrase]]
    return tuple(named for phrase in phrases for named in _phrase(text, phrase, ace))


def _stands_alone(phrase: list[_Word]) -> bool:
    whole = {"rank", "suit"} <= {word.kind for word in phrase}
    return whole and "dash" not in (phrase[0].kind, phrase[-1].kind)


def _phrase(text: str, words: list[_Word], ace: int) -> list[Named]:
    named = _named(text, [word for word in words if word.kind != "dash"])
    if not _is_range(words):
        return named
    first, last = named[0], named[-1]
    if len(named) > 2 or first.rank == last.rank or last.suit not in (None, first.suit):
        return named
    low, high = sorted(ace if w.value == ACE else w.value for w in words if w.kind == "rank")
    return [Named(ACE if h == HIGH_ACE else h, first.suit) for h in range(low, high + 1)]


def _is_range(words: list[_Word]) -> bool:
    """Return whether a dash parts two ranks. In `6-H 8-H`, dashes only join rank to suit."""
    return _RANGE.fullmatch("".join(word.kind[0] for word in words).strip("d")) is not None


def _named(text: str, words: list[_Word]) -> list[Named]:
    groups = [list(group) for _, group in groupby(words, key=lambda word: word.kind)]
    if len(words) == 1 and words[0].kind == "suit":
        return [Named(None, Suit(words[0].value))]
    # Ranks that are left over at the end have no suit.
    bare = groups.pop() if len(groups) % 2 else []
    if not words or any(word.kind == "suit" for word in bare):
        raise Unreadable(text)

    named: list[Named] = []
    for first, second in zip(groups[::2], groups[1::2], strict=True):
        suits, ranks = (first, second) if first[0].kind == "suit" else (second, first)
        if len(suits) > 1 and len(ranks) > 1:
            raise Unreadable(text)
        named += (Named(rank.value, Suit(suit.value)) for suit, rank in product(suits, ranks))
    return named + [Named(rank.value, None) for rank in bare]
