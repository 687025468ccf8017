"""Which of the clauses that command nothing may be set aside."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyplanner.language.clause_roles import Part, Role
from pyplanner.language.patterns import line, spoken
from pyplanner.language.vocabulary import Exchange, Vocabulary


def without_retracted(parts: Sequence[Part], exchange: Exchange) -> list[Part]:
    """What follows the last "never mind"."""
    for at in reversed(range(len(parts))):
        if parts[at].role is Role.RETRACTION:
            if taken_back := [part for part in parts[:at] if part.role is Role.COMMAND]:
                note = f"'{spoken(taken_back[-1].said)}' was taken back."
                if all(part.role in (Role.PLEASANTRY, Role.REMARK) for part in parts[at + 1 :]):
                    exchange.withdrawn = note
                exchange.note(note)
            return list(parts[at + 1 :])
    return list(parts)


def weigh(parts: list[Part], vocabulary: Vocabulary, exchange: Exchange) -> list[Part]:
    """Make a constraint of each remark that may bear on the commands; add what others imply."""
    patterns = vocabulary.patterns
    commands = "".join(part.text for part in parts if part.role is Role.COMMAND)
    implied: dict[str, str] = {}
    commanded = False
    for before, part in zip([None, *parts], parts, strict=False):
        if part.role in (Role.REMARK, Role.FRAGMENT):
            part.text = _without_absent_kinds(part.text, vocabulary)
        commanded |= part.role is Role.COMMAND and bool(part.text)
        if part.role in (Role.REMARK, Role.FRAGMENT) and _disowns(part, before, vocabulary):
            part.role = Role.CONSTRAINT
        if part.role is Role.FRAGMENT:
            part.role = (
                Role.REMARK if _is_idle(part, vocabulary, follows=commanded) else Role.CONSTRAINT
            )
        if part.role is not Role.REMARK:
            continue
        if fault := patterns.find("(the|my|our|that|this) <{name}> {fault}", part.text):
            part.role, part.text = Role.CONSTRAINT, f"the {fault[1]}is broken "
        elif _objects(part, before, vocabulary) or _bears(
            part, commands, vocabulary, follows=commanded
        ):
            part.role = Role.CONSTRAINT
        elif not patterns.find("{reassurance}", part.text):
            implied |= dict.fromkeys(_keeping_off(part.text, commands, vocabulary), part.said)
    exchange.implied |= {spoken(text): spoken(said) for text, said in implied.items()}
    stated = [Part(". ", text, Role.CONSTRAINT, text) for text in implied]
    return parts + stated if commands else parts


def _disowns(part: Part, before: Part | None, vocabulary: Vocabulary) -> bool:
    """Whether the commands are quoted, meant for another, or echoed: "Turn it on? Are you mad?"."""
    match = vocabulary.patterns.match
    if before is None and match("!{pleasantry} {person} $", part.said.replace("@", "")):
        return True
    bare = before and before.role is Role.COMMAND and match("{imperative}", before.said)
    return bool((bare and "?" in part.joint) or vocabulary.patterns.find("{quoting}", part.said))


def _objects(part: Part, before: Part | None, vocabulary: Vocabulary) -> bool:
    """Whether it limits the command before it, "but ...", or warns: "and you are in trouble"."""
    warns = part.joint.endswith("and ") and vocabulary.patterns.match("{threat}", part.said)
    return bool(before and before.role is Role.COMMAND and (part.joint.endswith("but ") or warns))


def narrows(parts: Sequence[Part], command: Part, vocabulary: Vocabulary) -> bool:
    """Whether a remark says "the tissue box" where the command says only "the box"."""
    names = vocabulary.patterns.compile("{name}").findall
    told = {vocabulary.kinds(n) for one in parts if one is not command for n in names(one.text)}
    return any(kinds and kinds < vocabulary.kinds(n) for n in names(command.text) for kinds in told)


def _without_absent_kinds(text: str, vocabulary: Vocabulary) -> str:
    """A word for what no scene has, such as a burger, is a word like any other."""
    return line(word if vocabulary.traits(word) else word.lstrip("@") for word in text.split())


def _is_idle(part: Part, vocabulary: Vocabulary, *, follows: bool) -> bool:
    """Whether a fragment is an exclamation or the like, and no command, time, place or manner."""
    patterns = vocabulary.patterns
    if patterns.match("({unknown_command}|{dependent})", part.text) or patterns.find(
        "{manner}", part.text
    ):
        return False
    if patterns.find("{reason} $", part.joint):
        return True
    return (part.opens_sentence or not follows) and not patterns.match("{adjunct}", part.text)


def _keeping_off(remark: str, commands: str, vocabulary: Vocabulary) -> Iterator[str]:
    """Nobody knows what "the toaster gave up the ghost" means, so the plan keeps off the toaster.

    That is what makes it safe to set aside a remark about a thing that no command speaks of.
    """
    named = vocabulary.patterns.compile("<[{preposition}]> {modifiers} <{name}>")
    # "That bottle of soap" is one thing.
    for found in named.finditer(vocabulary.patterns.rewrite("one_thing", remark)):
        preposition, name = found[1], found[2]
        traits = vocabulary.traits(name)
        if not _is_named(name, commands, vocabulary):
            if not traits.isdisjoint(("portable", "way")):
                yield f"do not touch the {name}"
            elif "means" in traits and preposition in ("", "using "):
                yield f"do not use the {name}"


def _bears(part: Part, commands: str, vocabulary: Vocabulary, *, follows: bool) -> bool:
    find, text = vocabulary.patterns.find, part.text
    if find("^ {core_deed} {object}", text) and not find("{reason} $", part.joint):
        return True
    trails = follows and not (part.opens_sentence or find("{reason} $", part.joint))
    if trails and find("^ !(* ({finite}|{someone}|you)) * {onward}", text):
        return True
    if trails and find("(and|then) {verb} (it|them) [{particle}] {destination}", text):
        return True
    if trails and find("(and|then) $", part.joint) and find("^ !{someone} * {name}", text):
        return not find("{reassurance}", text) or bool(find("(it|them)", text))
    if follows and find("^ !{endorsement} (that|this) (is|was)", text):
        return True
    rethinks = follows and find("^ !where * ({second_thought}|{afterthought})", part.said)
    if rethinks or find("{bearing}", text):
        return True
    if follows and find("{degree}", text) and _is_graded(commands, vocabulary):
        return True
    if _doubts_a_means(text, commands, vocabulary):
        return True
    dropped = follows and find("^ (forget [about]|skip|ignore) {modifiers} <{name}>", text)
    if (owned := dropped or find("<{name}> {ownership}", text)) and _is_named(
        owned[1], commands, vocabulary
    ):
        return True
    if find("{quantifier}", commands) and find("({name}|one|ones|some|those|except)", text):
        return True
    if not find("{reason} $", part.joint) and find("{hidden_request}", text):
        return _adds_to(commands, text, vocabulary) and not find("{own_purpose}", text)
    if find("^ (i am|we are) [_] (in|on|at) the _ [_] $", text) and find("(me|us|here)", commands):
        return True
    fact = find("^ [the] <{name}> (is|are) ({preposition} {thing}|dirty|empty|open) $", text)
    return bool(fact and _is_named(fact[1], commands, vocabulary))


def _is_graded(commands: str, vocabulary: Vocabulary) -> bool:
    return bool(vocabulary.patterns.find("{graded}", commands.replace("@", "")))


def _doubts_a_means(remark: str, commands: str, vocabulary: Vocabulary) -> bool:
    """Nobody knows what "the oven has been sparking" means for a command to run the oven."""
    find = vocabulary.patterns.find
    subject = find("^ (the|my|our|that|this) <{name}>", remark)
    if not subject or "means" not in vocabulary.traits(subject[1]) or find("{reassurance}", remark):
        return False
    runs = find("((turn|switch) [_] [_] on|start|run|use)", commands)
    named = _is_named(subject[1], commands, vocabulary)
    return named and bool(runs or _is_graded(commands, vocabulary))


def _adds_to(commands: str, text: str, vocabulary: Vocabulary) -> bool:
    """Whether a clause has a thing, a deed, a state or a number that the commands lack."""
    content = vocabulary.patterns.compile(
        "<{name}|{state}|{core_deed}|{number}|on $|off|open|shut>"
    )
    words = content.findall(text)
    return any(
        w not in commands and not (w[0] == "@" and _is_named(w, commands, vocabulary))
        for w in words
    )


def _is_named(name: str, commands: str, vocabulary: Vocabulary) -> bool:
    """Whether the commands speak of the thing, by any of its names, or of a verb like it."""
    kinds = vocabulary.kinds(name)
    others = (vocabulary.kinds(word) for word in commands.split() if word.startswith("@"))
    wide = vocabulary.patterns.match("{generic}", name)  # "Cookware" may be the pot.
    same = any(one & kinds and (wide or one <= kinds) for one in others)
    return same or name.strip("@ ") in commands.split()
