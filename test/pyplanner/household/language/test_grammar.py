import pytest

from support.reading import english, question, read, table

MEANINGS = table("""
an apple is in a fridge
    put the apple in the fridge
    PUT THE APPLE IN THE FRIDGE!!!
    could you please pop the appel in the frige for me, thanks
    I was hoping you could stick an apple in the refrigerator
    take the apple from the counter to the fridge
    put the apple on the counter in the fridge
    pick up the apple and put it in the fridge
    go to the apple, grab it, and place in the fridge
    the apple goes in the fridge
    I want the apple in the fridge
    apple -> fridge
    put the apple, not the tomato, in the fridge
    put the apple in the fridge instead of the sink
    keep the apple fresh
a butter knife is in a sink basin
    put the ButterKnife in the SinkBasin
a tomato is in a garbage can
    throw the tomato away
    toss the tomato in the trash
    get rid of the tomato
an egg is in a pan
    move the egg that is in the fridge to the pan
an apple is cooled and the apple is on a counter top
    put a chilled apple on the counter
    cool an apple and set it on the counter
    chill and place an apple on the counter
a potato is sliced and a potato slice is heated and the potato slice is in a sink basin
    put a heated slice of potato in the sink
a tomato is sliced and 3 tomato slices are in a bowl
    put 3 slices of tomato in the bowl
2 cups are in a sink basin
    place both cups in the sink
    put a couple of cups in the sink
every apple or tomato is in a fridge
    put all the fruit in the fridge
every tomato is in a fridge
    put all the fruit except the apple in the fridge
a fork is in a mug and the mug is in a sink basin
    put a mug with a fork in it in the sink
    put a fork in a mug in the sink
    put the fork in the mug and carry it to the sink
    move a fork in a mug to the sink
    put the fork in the mug, put the fork and the mug in the sink
an apple is in a fridge and a tomato is in a sink basin
    put the apple in the fridge and the tomato in the sink
an apple is in a sink basin and a tomato is in the sink basin
    put the apple and the tomato in the sink
    put the apple in the sink and the tomato too
    move the apple from the counter and the tomato from the fridge to the sink
an apple or tomato is in a sink basin
    put the apple or the tomato in the sink
a mug is washed and a plate is washed
    wash both the mug and the plate
a mug is washed
    give the mug a rinse
    the mug needs washing
    run the mug under the tap
an apple is washed; then the apple is sliced
    wash the apple before you slice it
    before slicing the apple, wash it
    slice the apple after washing it
    after you wash the apple, slice it
    slice the apple, but first wash it
    before you slice it, wash the apple
    first rinse the apple, then cut it
an apple is sliced
    use a knife to slice the apple
    cut the apple into pieces
a knife is in a drawer
    put the knife in the drawer
    put the knife back in the drawer
a spatula is in a cabinet
    put the spatula in the cabinet
a pot is filled with water and a potato is cooked and the potato is in the pot
    boil a potato
an egg is cooked and the egg is in a pan; then the egg is on a plate
    fry an egg and put it on a plate
every cabinet is closed
    make sure no cabinet is open
    do not leave a cabinet open
every book, cabinet, drawer, fridge, kettle or microwave is closed
    close everything that is open
    shut anything that is open
a mug is washed and the mug is filled with coffee
    wash the mug and make coffee in it
a pot is filled with water and the pot is heated
    fill the pot with water and bring it to a boil
a mug is filled with coffee
    make me a cup of coffee
    I could really use a coffee
    I would appreciate a cup of coffee
a mug is filled with coffee and the bread is sliced and a bread slice is cooked
    make coffee and toast
a kettle is filled with water and the kettle is heated
    boil some water
    put the kettle on
an egg is cooked and the egg is in a pan and the pan is on a stove burner
    cook the egg on the stove
a potato is heated and the potato is in a microwave
    microwave a potato
a potato is in a microwave and the microwave is on
    put the potato in the microwave and turn it on
a microwave is open; then the microwave is closed and the microwave is on
    open the microwave and turn it on
a faucet is on; then the faucet is off
    turn the tap on and off
    turn on the water for ten seconds
    turn on the faucet, wait, then turn it off
a faucet is off
    do not leave the tap running
    check that the tap is off
    close the tap
every stove burner is off
    turn off the stove
    make sure the stove isn't on
a fridge is closed
    the fridge should be shut
    do not forget to close the fridge
a light switch is off
    I don't want the light on
every light switch is off
    lights off
a tomato is not in a fridge and the lettuce is not in the fridge
    take the tomato and the lettuce out of the fridge
a cup is filled with water
    pour me a glass of water
    fill a cup from the tap
a cup is poured out at a sink basin
    pour the water from the cup into the sink
an egg is dropped
    drop the egg
a plate is broken
    smash the plate
a plate is dirty
    dirty the plate
an apple is thrown
    throw the apple
an egg is cracked and a cracked egg is in a bowl
    break an egg into the bowl
@living_room
a book is held and a floor lamp is on and the floor lamp is within the robot's reach
    examine the book by the light of the tall lamp
    look at a book under the floor lamp
a book is held and a floor lamp is on
    turn on the floor lamp while holding a book
    turn the floor lamp on with a book in hand
every light switch or floor lamp is off
    turn the lights off except the desk lamp
a key chain is within the robot's reach
    where are my keys?
a book is on a sofa
    find a book to place on the couch
    get the book and put on the sofa
a book is in a drawer
    put the book in the chest of drawers
a sofa is within the robot's reach and the robot is crouching
    take a seat
    找到房间里的沙发并坐下
a television is on; then a sofa is within the robot's reach and the robot is crouching
    打开电视，然后坐在沙发上
a remote control is on a sofa
    请把遥控器放到沙发上
a light switch is off
    关灯
@kitchen
an egg is in a sink basin
    把冰箱里的鸡蛋放进水槽
a mug is filled with coffee
    请帮我煮一杯咖啡
an apple is washed and a tomato is washed
    把苹果和番茄洗一下
a tomato is held
    从冰箱里拿一个番茄
""")


@pytest.mark.parametrize(("where", "sentence", "goal"), MEANINGS)
def test_a_sentence_has_its_goal(where, sentence, goal):
    assert english(sentence, where) == goal


@pytest.mark.parametrize(
    ("sentence", "assumed"),
    [
        ("put the apple in the white bin", "Could not check 'white'"),
        ("put the appel in the sink", "Read 'appel' as 'apple'"),
        ("put the mug next to the toaster", "on the counter top there"),
        ("put a cooked apple in the sink", "so it is heated"),
        ("I am thirsty", "fill a cup with water"),
        ("the tap is running", "as a request to have it stopped"),
        ("put the fork away", "belong in the drawer"),
        ("wash the mug because guests are coming", "Left 'guests are coming' out"),
    ],
)
def test_what_is_not_said_or_cannot_be_checked_is_an_assumption(sentence, assumed):
    assert any(assumed in note for note in read(sentence).assumptions)


def test_a_plain_command_assumes_nothing():
    assert read("put a chilled apple in the sink").assumptions == ()


@pytest.mark.parametrize(
    ("sentence", "where"),
    [
        ("sit on the sofa", "living_room"),
        ("bring me an apple", "kitchen"),
        ("wipe the counter", "kitchen"),
        ("put the mug next to the toaster", "kitchen"),
        ("put the apple on top of the fridge", "kitchen"),
    ],
)
def test_what_the_robot_cannot_really_do_is_approximate(sentence, where):
    assert all(condition.approximates for condition in read(sentence, where).goal)


def test_a_tap_is_told_by_its_basin():
    taps = [read(f"turn on the {basin} tap", "bathroom") for basin in ("sink", "bath")]
    (sink,), (bath,) = (tap.goal[0].subject.ids for tap in taps)
    assert sink != bath and not any(tap.assumptions for tap in taps)


@pytest.mark.parametrize(
    ("sentence", "where"),
    [
        ("turn down the stove", "kitchen"),
        ("turn the TV up", "living_room"),
        ("put the remote under the sofa", "living_room"),
    ],
)
def test_what_has_no_near_equivalent_is_a_question(sentence, where):
    assert question(sentence, where).message.startswith("I cannot")
