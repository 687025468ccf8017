"""Grouping a request's words into clauses: what is mentioned in each, and what is said of it."""

from __future__ import annotations

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field

from pyplanner.domains.language.names import Names, Words, english, sense, split, stems

_KINDS = (
    *("courtesies", "wishes", "copulas", "negations", "keeping_away", "sequence", "conjunctions"),
    *("the", "all", "any", "pronouns", "destinations", "places", "other_links"),
    *("everything", "exceptions"),
)
_LINKS = ("destinations", "places", "other_links", "exceptions")
_LONGEST_PHRASE = 5
EXCEPT = "except"


@dataclass(frozen=True)
class NounPhrase:
    """A phrase for objects. It means `these` keys, or `the` one, `all` or `any` of them.

    `type` is set if the keys are all the objects of a type. `link` is the preposition before it.
    A pronoun has no keys, and a phrase's variable has itself as its key.
    """

    words: str
    keys: tuple[str, ...] = ()
    quantity: str = "these"
    type: str = ""
    link: str = ""


@dataclass
class ActionClause:
    """`words` are those that no mention or function word accounts for.

    A clause that is `stated` says that something is so, and one that is `wished` wants it so.
    `joiner` is the conjunction or mark before it, and one that is `later` follows a "then".
    """

    joiner: str = ""
    said: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    mentions: list[NounPhrase] = field(default_factory=list)
    negated: bool = False
    stated: bool = False
    wished: bool = False
    later: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.said)


@dataclass(frozen=True)
class _Token:
    kind: str
    words: Words
    mention: NounPhrase | None = None


def read_clauses(text: str, names: Names) -> list[ActionClause]:
    tokens = list(_tokens(split(names.numbered(text)), names))
    clauses, link, quantity = [ActionClause()], "", ""
    for at, token in enumerate(tokens):
        clause, kind, said = clauses[-1], token.kind, " ".join(token.words)
        if link and not (token.mention or kind in ("the", "all", "any")):
            clause.words += link.split()  # "switch it on"
            link = ""
        if kind in ("conjunctions", "sequence", "mark") and not _lists(tokens, at, clause, names):
            if clause.said:
                clauses.append(ActionClause())
            clauses[-1].joiner = said if kind == "conjunctions" else clauses[-1].joiner or said
            clauses[-1].later |= kind == "sequence"
            continue
        if kind in ("negations", "keeping_away") and said in ("without", "avoid") and clause.said:
            clauses.append(clause := ActionClause())
        if kind != "courtesies":
            clause.said.append(said)
        if token.mention:
            listed = at > 0 and clause.mentions and not link and _follows_a_joiner(tokens, at)
            _add(clause, token.mention, quantity, link, listed=bool(listed))
            link = quantity = ""
        elif kind in _LINKS:
            link = EXCEPT if kind == "exceptions" else said
        elif kind in ("the", "all", "any"):
            quantity = kind
        elif kind in ("negations", "keeping_away"):
            clause.words += ["not"] * clause.negated + ["enter"] * (kind == "keeping_away")
            clause.negated = True
            clause.wished |= said.startswith(("must", "should"))
        elif kind == "wishes":
            clause.wished = True
        elif kind == "copulas":
            clause.stated = True
        elif kind == "word":
            clause.words.append(said)
    clauses[-1].words += link.split()
    return [clause for clause in clauses if clause.words or clause.mentions or clause.negated]


def _add(
    clause: ActionClause, mention: NounPhrase, quantity: str, link: str, *, listed: bool
) -> None:
    if listed:
        last = clause.mentions.pop()
        words = f"{last.words} and {mention.words}"
        clause.mentions.append(
            dataclasses.replace(last, words=words, keys=last.keys + mention.keys)
        )
        return
    if mention.type and quantity in ("all", "any"):
        mention = dataclasses.replace(mention, quantity=quantity)
    clause.mentions.append(dataclasses.replace(mention, link=link))


def _follows_a_joiner(tokens: list[_Token], at: int) -> bool:
    before = next((token for token in reversed(tokens[:at]) if token.kind != "the"), None)
    return bool(before and before.kind in ("conjunctions", "mark"))


def _lists(tokens: list[_Token], at: int, clause: ActionClause, names: Names) -> bool:
    """Whether "and" or a comma joins objects of one type, and so does not begin a clause."""
    joiners = ("and", ",", *(("or", "nor") if clause.negated else ()))
    ahead = [token for token in tokens[at:] if token.kind != "the"]
    while ahead and " ".join(ahead[0].words) in joiners:
        del ahead[0]
    behind = next((t for t in reversed(tokens[:at]) if " ".join(t.words) not in joiners), None)
    if not (ahead and behind and behind.mention and clause.mentions and ahead[0].mention):
        return False
    pair = (clause.mentions[-1], ahead[0].mention)
    if any(one.quantity != "these" or not one.keys for one in pair):
        return False
    goes_on = ahead[1:2] and ahead[1].kind in (*_LINKS, "copulas", "wishes")
    alike = len({names.types_of.get(key) for one in pair for key in one.keys}) == 1
    return (alike or not pair[0].link) and not (goes_on and pair[0].link not in ("", EXCEPT))


def _tokens(words: Words, names: Names) -> Iterator[_Token]:
    at, opening, excepting = 0, True, False
    while at < len(words):
        token = _token_at(words, at, names, opening=opening)
        at += len(token.words)
        excepting |= token.kind == "exceptions"
        unbroken = _LINKS if excepting else ("exceptions",)
        if token.words == (",",) and _function_word(words, at).kind in unbroken:
            continue  # "Take all the boxes, except box 2, to the dock"
        yield token
        if token.kind not in ("courtesies", "negations"):
            opening = token.kind in ("mark", "conjunctions", "sequence")


def _token_at(words: Words, at: int, names: Names, *, opening: bool) -> _Token:
    """The longest reading. A clause's first word is its verb if it can be: "dock the robot"."""
    word = words[at]
    if word.startswith("?") and word[1:]:
        return _Token("mention", (word,), NounPhrase(word, (word,)))
    if word in ".,;:!?":
        return _Token("mark", (word,))
    plain = _function_word(words, at)
    length, keys = names.object_at(words, at)
    size, type_ = names.type_at(words, at)
    following = _function_word(words, at + 1)
    verbs = names.known | names.optional | stems("carrying")
    has_object = following.kind in ("the", "all", "any", "pronouns") or (
        names.object_at(words, at + 1)[0] and following.kind == "word"
    )
    if opening and max(length, size) == 1 and sense(word) in verbs and has_object:
        return _Token("word", (word,))
    is_article = plain.kind == "any" and names.type_at(words, at + len(plain.words))[0]
    if plain.kind == "everything":
        return _Token("mention", plain.words, NounPhrase(plain.kind, (*names.things,), "all"))
    if plain.kind != "word" and (len(plain.words) > max(length, size) or is_article):
        return _Token(
            plain.kind, plain.words, NounPhrase(word) if plain.kind == "pronouns" else None
        )
    if length and length >= size:
        said = words[at : at + length]
        return _Token("mention", said, _named(" ".join(said), keys))
    if size:
        said = words[at : at + size]
        plural = said[-1].endswith("s") and not type_.lower().endswith(said[-1])
        members = tuple(names.members(type_))
        mention = NounPhrase(" ".join(said), members, "all" if plural else "the", type_)
        return _Token("mention", said, mention)
    return _Token("word", (word,))


def _named(words: str, keys: list[str]) -> NounPhrase:
    return NounPhrase(words, tuple(keys), "these" if len(keys) == 1 else "the")


def _function_word(words: Words, at: int) -> _Token:
    for end in range(min(len(words), at + _LONGEST_PHRASE), at, -1):
        for kind in _KINDS:
            if words[at:end] in english(kind):
                return _Token(kind, words[at:end])
    return _Token("word", words[at : at + 1])
