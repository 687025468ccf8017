# English for the tolerant reader: the closed classes, and what speech adds to a sentence.
# `patterns.py` explains the notation. A stage's rules are applied in order.
version: 1

sets:
  number: "#, one, two, three, four, five, six, seven, eight, nine, ten, both, [a] couple of, [a] pair of"
  determiner: >-
    the, a, an, my, our, your, his, her, its, their, this, that, these, those, some, any, another, all,
    every, each, {number} [of !!(the|those|these|my|our)]
  quantifier: all, every, each, everything, whatever, anything, any of
  pronoun: >-
    it, them both, them, both of them, both, that one, that, this, those, these, one of them,
    the first one, the first, one
  object: "{determiner}, it, them, me, us, everything, something"
  preposition: >-
    in, into, inside [of], on top of, on, onto, to, at, from, out of, off, under, underneath, by,
    near, next to, beside, close to, (closest|nearest) to, in front of, above, below, opposite, [(to|on) the] (left|right) of,
    behind, with, over, upon, atop, within, beneath, using
  destination: in, into, inside [of], on top of, on, onto, to, upon, atop, within
  particle: up, down, out, on, off, over, away, back
  after_object: ["!({name}|of|{state} {name}|-ing {name}|slice|piece|thing)"]
  modifiers: ["[{determiner}+] [{modifier}+] [{portion} of [{determiner}] [{modifier}+]]"]
  modifier: "{state}, {look}, other, second, same, kitchen, freshly, newly"
  thing: "{modifiers} {name} [{name}] [(slice|slices)]"
  state: ""
  portion: ""
  material: ""
  look: >-
    black, white, red, green, blue, yellow, brown, grey, gray, pink, purple, orange, gold, golden,
    silver, dark, shiny, wooden, metal, metallic, plastic, small, little, big, large, tall, long,
    short, pale, thin, thick, round, square, flat, soft, sharp, deep, shallow, oval, rectangular, circular, old, new
  comparative: bigger, larger, smaller, longer, shorter, taller, heavier, lighter, nearer, closer
  finite: >-
    is, are, am, was, were, has, have, had, will, would, can, could, should, shall, must, may, might,
    does, did, do not, seems, seem, looks, keeps, gets, got, goes, went, came, comes, needs, wants,
    likes, loves, hates, says, said, makes, made, feels, felt, belongs, took, gave, fell, broke,
    tends, takes, smells, sounds, lives, ran, ate, forgot, told, thinks, thought, been
  someone: >-
    i, we, he, she, they, somebody, someone, nobody, everyone, everybody, people, no one, let me,
    (my|our|the) {person}, {person}
  person: >-
    mum, mom, mother, dad, father, wife, husband, partner, son, daughter, kid, kids, child, children,
    baby, toddler, sister, brother, aunt, uncle, grandma, grandpa, gran, grandmother, grandfather,
    friend, friends, guest, guests, visitor, visitors, neighbour, neighbor, neighbours, neighbors,
    roommate, flatmate, housemate, boss, family, parents, niece, nephew, cousin, landlord
  # An adjective, as far as can be told: "the small, blunt blade" has no clause in it.
  plain_word: ["{look}", "!({name}|{finite}|{subject}|{determiner}|{preposition}|{conjunction}|{opener}|{generic}|{person}|{time}|it|them|-s|{verb} {object}) _"]
  hesitation: um, umm, ummm, uh, uhh, uhm, er, erm, err, ah, ahh, eh, hmm, hm, mm, mmm
  correction:
    - >-
      [{mark}] (no [,] (wait|sorry|no|actually|hang on|i mean|not that) | (wait|oh|actually|sorry) [,] no
      | [(sorry|wait|oops|well) [,]] i (mean|meant) | or rather | [(no|actually) [,]] make (that|it)
      | scratch that | correction | sorry | oops | wait | no | actually | hang on) [{mark}] [i mean]

rules:
  spelling:
    dont: do not
    doesnt: does not
    didnt: did not
    isnt: is not
    arent: are not
    wasnt: was not
    (cant|cannot): can not
    wont: will not
    wouldnt: would not
    couldnt: could not
    shouldnt: should not
    mustnt: must not
    neednt: need not
    hasnt: has not
    havent: have not
    (im|i m): i am
    ive: i have
    id: i would
    ill: i will
    (itd|thatd): it would
    (itll|thatll): it will
    youll: you will
    youd: you would
    youre: you are
    youve: you have
    weve: we have
    theyre: they are
    theyve: they have
    theyll: they will
    shes: she is
    hes: he is
    <^|{mark}|so|and|but> were <-ing|out|about|all>: $1 we are $2
    "<^|{mark}|and|but|so|because|when|once|till|until|if|think|{name}> its !([(new|final|proper|right|usual|own|subsequent)] ({deed_noun}|rightful|place|spot|home|location|position|destination|door|lid|switch))": $1 it is
    <it|that|there|here|what|where|who|he|she|nobody|someone|somebody|everything|nothing|how> s: $1 is
    let s: let us
    y all: you
    thats: that is
    (theres|heres): there is
    whats: what is
    wheres: where is
    nobodys: nobody is
    (someones|somebodys): someone is
    <^|{mark}|{opener}|{pleasantry_word}> lets: $1 let us
    wanna: want to
    i am needing: i need
    please to: please
    ^ gonna need: i need
    gonna: going to
    gotta: have to
    gday: hello
    (teh|hte): the
    gimme: give me
    on over to: over to
    (fridge|ice|freezing|stone) cold: cold
    (u|ya): you
    em: them
    (pls|plz): please
    (thx|thanx|ty): thanks
    (cos|cuz|coz): because
    in to: into
    on to <{determiner}>: onto $1
    (n|nd): and
    an <{verb} (it|them|the|a|that)>: and $1
    an then: and then
  fillers:
    "<!({determiner}|{preposition}|{verb}|and|then) _> , {hesitation}+ , <{verb}>": $1 , $2
    "[,] {hesitation}+ [,]": ""
    "[,] (you know|y know) !(what|where|how|the one|that|i|it|if) [,]": ""
    "[,] (basically|literally|kinda|sorta|like ,) [,]": ""
    <and|then|just|you> (sort|kind) of: $1
    ([well] let us say) <{number}>: $1
    <{verb}|{preposition}|so|and|then|just|maybe|please|you|it|the|need|want> like <{determiner}|{verb}|{preposition}>: $1 $2
    "[,] (what was it [again]|what do you call it|whats it called|what is it called|whatsit|let me (think|see)) [,] [oh (yeah|yes|right)] [,]": ""
    <the|a> like: $1
    a whole one of: one of
    (yeah|okay|ok|right) <and|so|then>: ", $1"
  apostrophes:
    <{number} {name}> s: $1
    <_> s !!({preposition}|{determiner}|{state} !{name}|-ing !{name}|made|-ed !{name}|{past}|been|gone|not|so|too|already|still|just|nearly|almost|really|all|next|up|back|due|ready|fine|done|shut|open|out|here|over|about|probably): $1 is
    <{name}> s <light|glow|door>: $1 $2
    <{name}> s (lid|top|spout|surface|seat): $1
    <{name}> s !!(!-ing _ ({mark}|$|{preposition}|and|so|{verb} (it|them))|gotten|around|made): $1 is
  false_starts:
    (the|a|an) the <{name}>: the $1
    "<(the|a|an|my|that) [{plain_word}] [{plain_word}] {plain_word}> , <{plain_word} [{plain_word}] [{plain_word}] [{plain_word}] ({name}|{generic}|_ (of|with|{destination}))>": $1 $2
    <{name}> (thing|thingy) !{relative}: $1
    <{name}> {name} (too|and all) $: $1
  corrections:
    "<{correction}> not [{preposition}] {thing} [,] [but] !!_": no wait
    "<{placing}> {thing} {destination} {thing} [{mark}] (no wait|wait no|i mean|or rather) [,] <{thing} {destination} {thing}>": $1 $2
    "{number} {name} no {name} <{number} {name}>": $1
    "{determiner} {name} [,] (well|or|no) [,] <{number} {name}> [,] [actually|rather]": $1
    "<{name}> no <{name}>": $1 no wait $2
    "{thing} [,] <{thing}> i (mean|meant)": $1
    "{thing} {mark} i mean <{thing}> , not {thing}": $1
    "<{thing}> i (mean|meant) !!(and|$)": $1
    "{treatment} {correction} <{treatment}>": $1
    "<{verb} (it|them)> <{verb} the (whole|lot|pair)>": $2
    "<{placing}> (it|them) <the {name} ({particle}|{destination})>": $1 $2
    "<{verb} {determiner}> {portion} of <{name}> a <{portion}>": $1 $3 of $2
    "{verb} {correction} <{verb} ({object}|{name})>": $1
    "{verb} (it|them) [{particle}] {correction} <{verb} (it|them)>": $1
    "{determiner} {name} [,] <(both|two) {name}> [,] (actually|i mean|rather)": $1
    "{number} {correction} <{number}>": $1
    "{state} {correction} [a] <{state}>": $1
    "{destination} {correction} <{destination}>": $1
    "the !{name} {plain_word} {correction} <{plain_word} {name}>": the $1
    "{placing} <{thing}> {destination} {thing} {correction} <{placing}> (it|them)": $2 $1
    "{verb} <{thing}> {correction} <{verb}> (it|them)": $2 $1
