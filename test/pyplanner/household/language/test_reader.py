"""Talk, speech, steps and descriptions, each against the plain command that it comes to."""

import pytest

from pyplanner.errors import ErrorCode
from pyplanner.household.language import everyday
from pyplanner.household.language.interpreter import Interpreter
from pyplanner.world import kinds
from support.reading import english, room, table
from support.talking import goal, needs_encoder, question, read

TALK = """
put the tomato in the sink
  My back is killing me after the gym, so would you be a darling and pop the tomato in the sink?
  I've been meaning to do this for ages: the tomato should go in the sink.
  I'm going to lie down and read, so bring the tomato to the sink.
  While I'm on the phone with the bank, put the tomato in the sink for easy access.
  To keep the kitchen tidy, put the tomato in the sink, making the counter look less crowded.
  My uncle likes his tomato sitting in the sink. Please see to it.
  Put the tomato, which I grew myself, in the sink.
  Put the egg in the bin. Actually, never mind. Put the tomato in the sink.
  okay um so can you like put the the tomato uh in the sink thanks
  put the tomato in the microwave no sorry in the sink
  put the egg no wait the tomato in the sink
  put the tomato in the sync
  the tomato yeah put it in the sink
  The target is the tomato. Its final location is the sink.
  Given how hot it is today, you might as well put the tomato in the sink.
  Nobody has touched that tomato in days, so into the sink it goes.
  Dinner's running late, so the tomato in the sink would be a big help.
  1. Turn left. 2. Walk forward. 3. Put the tomato in the sink.
  No more coffee for me today. Put the tomato in the sink, where it will be out of the way.
  Nothing beats a tidy kitchen. With that in mind, pitch the tomato into the sink.
  It is requested that the tomato be conveyed to the sink at your earliest convenience.
  Could the tomato be moved to the sink?
  Storage of the tomato in the sink would be appreciated.
  The tomato's gone soft, so let's get it in the sink.
wash the fork and put it in the drawer
  Please ensure that the fork is washed before being stowed in the drawer.
  The fork, with the grease scrubbed off, belongs in the drawer.
wash the fork, then put it in the drawer
  Having washed the fork, slide it into the drawer.
  fork washed then into the drawer please
chill the plate and put it on the dining table
  Let the plate grow cold, transferring it afterwards to the dining table.
  Chill the plate and have it waiting on the dining table.
put the fork in the pan and put the pan on the dining table
  um fork into the pan then the whole thing onto the dining table
  Fork first. Set it in the pan. Carry the lot to the dining table.
  Grab the fork. Find the pan and put it in there. Finish with the pan on the dining table.
put the fork, the spoon and the egg in the sink
  Okay, um, take the fork, the spoon and the egg and pop them in the sink. Cheers!
  Okay, um, put the fork, the spoon, and the egg in the sink. Cheers!
put the pot on the dining table, then put the egg in the pot
  Grab the pot. Put it on the dining table. Then put the egg inside.
put the egg in the sink
  Pick up the egg, walk to the sink and drop it in.
put the pan on the dining table
  Put the heavier of the pot and the pan on the dining table.
  Put the pot or the pan on the dining table, whichever is heavier.
put everything made of plastic in the sink
  Put all the plastic stuff in the sink.
put everything on the dining table except the vase on the counter
  Put everything on the dining table on the counter but leave the vase.
swap the apple and the egg
  Make the apple and the egg trade places.
put the apple on the dining table
  put the apple in the fridge i mean on the dining table
  put the fork in the sink wait no the apple on the dining table
slice the apple, then put it in the fridge
  Put the apple in the fridge. I'd like it sliced first.
put the bowl on the dining table and put an apple in the bowl
  Put the bowl on the dining table, grandma is hungry and wants an apple in it.
put a cup on the dining table and put water in it
  Put a cup on the dining table, my guest is thirsty and wants water in it.
put all the fruit in the sink
  What a day. Um, put all the fruit in the sink.
chill the mug and put it in the cabinet
  could you um heat no wait chill the mug and put it in the cabinet
wash a fork and put it in the drawer
  You'll find a fork somewhere. It needs a wash. After that, the drawer is where it belongs.
  Wash a fork. Finally, the drawer.
  Wash a fork. It lives in the drawer.
put two cups on the table
  Put a cup on the table. Do the same with a second one.
@living_room
grab the laptop and sit on the sofa
  Right, um, grab the laptop and sit on the sofa. Cheers!
grab the laptop. go to the floor lamp. turn on the floor lamp
  Grab the laptop. Head for the floor lamp. Switch it on.
"""
DESCRIBED = """
put the spatula in the drawer
  Put the thing you flip pancakes with in the sliding compartment.
  long day, sorry. um, stick the thing you flip pancakes with where the cutlery is kept
heat the egg and put it in the bin
  Heat the oval thing that hens lay and put it where the rubbish goes.
put a chilled slice of lettuce on the dining table
  Place a chilled slice of the leafy green vegetable on the surface where we eat dinner.
put two cups on the dining table
  Both the handleless things we sip water from ought to be on the dining table.
put a slice of potato on the dining table
  Put a pale round slice of the vegetable we mash on the dining table.
put the potato in the sink
  put the brown vegetable in the sink
@living_room
put the watch on the coffee table
  Put the thing that tells the time on the coffee table.
put the keys on the coffee table
  Put what I unlock the door with on the low table in front of the couch.
"""


@pytest.mark.parametrize(("where", "sentence", "plain"), table(TALK))
def test_talk_comes_to_its_plain_command(where, sentence, plain):
    assert goal(sentence, where) == english(plain, where)


@needs_encoder
@pytest.mark.parametrize(("where", "sentence", "plain"), table(DESCRIBED))
def test_a_description_comes_to_a_name_and_the_match_is_stated(where, sentence, plain):
    assert goal(sentence, where) == english(plain, where)
    assert any(" to mean the " in note for note in read(sentence, where).assumptions)


def test_what_is_set_aside_is_listed():
    reading = read("Hello! My train was late again. Open the fridge, thanks a lot.")
    assert reading.source == "tolerant"
    assert reading.assumptions == tuple(
        f"Set aside '{words}'." for words in ("hello", "my train was late again", "thanks a lot")
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "it's for the baby, so not too hot. heat the egg",
        "Heat the egg. She can't have it too hot.",
        "My wife put the mug in the sink and left.",
        "I'm going to wash the mug and put it in the sink.",
        'The note says "put the mug in the sink".',
        "Yesterday I asked you to put the pan on the stove.",
        "Put the apple in the fridge. Defenestrate the mug.",
        "Hello there. Tomorrow morning, put the bread on the table.",
        "Put the bread on the table. Do it tomorrow, though.",
        "um put the mug on the counter for ten minutes",
        "After dinner, put the plate in the sink.",
        "Wash the mug. Oh wait, I already did that.",
        "slice the apple uh no never mind",
        "um throw away the fruit that went bad",
        "Put the mug that the cat likes in the sink, thanks buddy",
        "pick up the apple (or maybe the fork) and put it in the sink",
        "Could you put the wooden chopsticks in the drawer?",
        "Put the thing for brushing my teeth in the sink.",
        "Go put the porridge, juice, muffin and apple on the table",
        "um put the apple in the fridge as soon as the coffee is ready",
        "Hello. Put the mug in the sink and turn left.",
        "good morning! get rid of the fruit that wobbles",
        "Should I put the bread in the fridge?",
        "Can the bowl be microwaved?",
        "Last week you chilled an apple and put it on the table, and it was lovely.",
        "My counter needs the cup on it, with the zorp inside.",
        "What would happen if you sliced the bread?",
        "Why would you put the apple in the fridge?",
        "Turn on the stove? Are you crazy?",
        "Throw out the bread. That's what my husband would say.",
        "My son keeps shouting, open the fridge.",
        "Slice the tomato. That was yesterday's job.",
        "Throw away the bread. Ask me first.",
        "Make coffee. Sarah has to agree first.",
        "Put the plate in the sink. That's assuming it's dirty.",
        "Put the knife in the drawer. Put the fork there too. Forget the knife.",
        "Put the bowl in the sink. The fridge door is still open, deal with that.",
        "Put the apple on the plate. My toddler can only eat slices.",
        "Put the thing for opening wine on the table.",
        "pick up the egg (or maybe the fork) and put it on the counter, thanks",
        "Briefly zorp the egg, then lay it on the counter.",
        "Wash the apple, and then yeet it into the can.",
        "Warm the potato, and then the counter is fine for it.",
        "Slice the bread and frobnicate it into the bin, buddy.",
        "Nothing must go in the sink. Put the mug in the sink, buddy.",
        "Put the apple back together.",
        "Would it be a terrible idea to put the mug in the fridge?",
        "A chore for the weekend: wash the pan.",
        "Open the fridge and you will regret it.",
        "Ida believes we should slice the bread.",
        "The worst thing would be for you to slice the bread.",
        "I would hate for you to open the fridge.",
        "Here is what you should never do: slice the bread.",
        "Hands off the kettle!",
        "Throw out the potato, as long as Ida has finished with it.",
        "Slice the bread, pending a word from Ida.",
        "Wash the pan. That's a chore for the coming holidays.",
        "Children, put the plate in the sink.",
        "Memo to myself: slice the bread.",
        "Ida thinks we should slice the bread, but she is often mistaken.",
        "Take the plate off the counter and put it with the other one.",
        "um put the apple on the table. Then frobnicate the egg, put it in the sink",
    ],
)
def test_what_may_bear_on_the_task_is_never_dropped(sentence):
    assert question(sentence).code.outcome.name in ("NEEDS_CLARIFICATION", "INFEASIBLE")


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The microwave gave up the ghost. Heat the potato, my friend.", "microwave"),
        ("What a morning! The microwave packed up, so heat the potato.", "microwave"),
        ("Phew. The apple is for my son. Put some fruit in the sink, cheers mate.", "apple"),
        ("The tomato is Anna's. Put the bowl in the sink, cheers mate.", "tomato"),
        ("What a day. Heat the potato without cooking it.", "cooking"),
        ("Sorry to bother you. Put the mug in the sink, but do not open the fridge.", "fridge"),
    ],
)
def test_a_remark_about_a_thing_keeps_the_plan_off_it(sentence, kept):
    assert any(kept in constraint.words for constraint in read(sentence).constraints)


@pytest.mark.parametrize(
    "afterthought", ["changed my mind", "nah, it is late", "on second thoughts leave it"]
)
def test_a_request_that_is_taken_back_is_not_offered_again(afterthought):
    for leave in ({}, {"answer": "yes"}):
        asked = question(f"Slice the bread... {afterthought}", **leave)
        assert asked.message == "'slice the bread' was taken back. What should I do instead?"


@pytest.mark.parametrize("never", ["You are not supposed to", "Never ever", "I forbid you to"])
def test_a_prohibition_binds_in_any_words(never):
    (constraint,) = read(f"{never} open the fridge. Put the mug in the sink.").constraints
    assert "open the fridge" in constraint.words


def test_one_name_in_two_rooms_is_two_things():
    first, second = read("switch on the light in the kitchen and the bathroom", "house").goal
    assert set(first.subject.ids).isdisjoint(second.subject.ids)


def test_what_is_to_be_sliced_is_taken_out_first_if_that_is_said():
    assert goal("get the lettuce out of the fridge and chop it").startswith("the lettuce is held")


def test_a_guess_skips_unknown_words_only_by_leave_and_is_approximate():
    sentence = "blimey crikey put the mug in the sink yonder way"
    asked = question(sentence)
    assert asked.choices == ("yes",)
    assert "'blimey crikey'" in asked.message
    assert "a mug is in a sink basin" in asked.message
    for leave in ({"answer": "yes"}, {"settings": {"substitute": "allow"}}):
        (condition,) = read(sentence, **leave).goal
        assert "blimey crikey" in condition.approximates


@pytest.mark.parametrize(
    "limit",
    [
        "if the glorp is empty",
        "unless Zed objects",
        "but do not zorp",
        "tomorrow",
        "after the zorping",
        "without zorping",
        "once Zed agrees",
        "my husband would say",
        "but ask me first",
        "just kidding",
        "nah",
        "actually I'll do it myself",
    ],
)
def test_a_guess_never_skips_a_limit(limit):
    for joint in (" ", ", "):
        sentence = f"blimey put the mug in the sink{joint}{limit}"
        assert question(sentence, settings={"substitute": "allow"}).message


def test_a_prohibition_that_a_remark_implies_quotes_the_remark():
    (constraint,) = read("The microwave gave up the ghost. Heat the potato, pal.").constraints
    assert constraint.words == "the microwave gave up the ghost"


def test_a_wish_among_remarks_is_a_command():
    said = goal("Put the apple in the fridge. The mug could do with a rinse.")
    assert said == english("put the apple in the fridge. wash the mug")


def test_an_unread_sentence_with_a_limit_is_not_left_to_a_planning_model():
    assert question("frobnicate the egg").code is ErrorCode.NOT_UNDERSTOOD
    assert question("don't open the fridge. frobnicate the egg").code is ErrorCode.AMBIGUOUS


@needs_encoder
def test_a_doubtful_match_is_a_question_with_the_likeliest_choices():
    sentence = "pick up the thing that writes"
    assert set(question(sentence, "bedroom").choices[:2]) == {"the pen", "the pencil"}
    assert goal(sentence, "bedroom", answer="the pencil") == "a pencil is held"
    assert goal(sentence, "bedroom", answer="open the laptop") == "a laptop is open"


def test_a_need_is_met_only_once_the_offer_is_taken():
    assert question("I spilled my tea").choices == ("yes", "no")
    assert goal("I spilled my tea", answer="yes") == "a paper towel roll is held"
    assert question("I am not thirsty").choices != ("yes", "no")
    assert question("I spilled my tea", answer="no").code is ErrorCode.AMBIGUOUS


def test_every_type_is_described_under_a_name_that_the_grammar_knows():
    described = everyday.described_types()
    assert set(kinds.all_kinds()) <= {name for types in described.values() for name in types}
    for name, types in described.items():
        if any(one in room().by_type for one in types):
            assert read(f"go to the {name}").goal[0].subject.types[0] in types


def test_every_pattern_in_the_data_compiles():
    patterns = everyday.tolerant_reader(Interpreter().lexicon).vocabulary.patterns
    listed = [f"{{{name}}}" for name in patterns._sets]
    listed += [pattern for rules in patterns._rules.values() for pattern, _ in rules]
    listed += [need["when"] for need in everyday.data("en.talk")["needs"]]
    listed += [
        *everyday.data("reading")["cues"].values(),
        *everyday.data("reading")["deeds"].values(),
    ]
    assert all(map(patterns.compile, listed))
