# What is known of each object type, for things that are described rather than named. A key lists
# types that people do not tell apart. Its value is the name that the grammar knows them by, and
# then, between semicolons, other names and the thing's purpose, look, parts and kind.
version: 1

types:
  # Food
  Apple, AppleSliced: >-
    apple; round red fruit; crunchy fruit that grows on trees in an orchard; fruit with a core, pips
    and a stem; fruit that keeps the doctor away; crisp sweet red or green fruit; fruit for making
    cider or pie; healthy sweet snack to eat; fruit given to a teacher; fruit that fell on Newton;
    crunchy fruit that cider is pressed from; shiny red fruit with a stalk; fruit for a crumble or a
    lunchbox; fruit that Eve and Snow White ate; round crisp red snack
  Bread, BreadSliced: >-
    bread; baked loaf with a crust; food for making sandwiches; food that is sliced to make toast;
    long brown baked good from the bakery; food made of flour, yeast and dough; staple food to
    spread butter on; carbohydrate to eat with soup; loaf from the baker; thing sandwiches and toast
    are made from; crusty baked food; oblong golden-brown baked item
  Egg, EggCracked: >-
    egg; oval food with a shell; food that a hen or chicken lays; fragile white breakfast food with
    a yolk; ingredient to crack for an omelette; small oval thing that is scrambled, fried or
    poached; source of protein sold by the dozen; thing that hens lay; white or brown oval
    ingredient for baking; thing that omelettes are made from; small smooth egg-shaped food
  Lettuce, LettuceSliced: >-
    lettuce; leafy green vegetable; round green head of leaves; green base of a salad; crisp salad
    greens; large green ball-shaped vegetable; leaves that rabbits eat; green leaf in a burger;
    leafy thing that salads are made of; green leafy ball; big round green vegetable; crunchy leaves
    for a Caesar salad
  Potato, PotatoSliced: >-
    potato; brown starchy vegetable; root vegetable or tuber that grows underground; vegetable for
    making fries, chips and crisps; vegetable that is mashed or baked in its jacket; lumpy brown
    oval food with eyes; earthy vegetable dug from the soil; vegetable that we mash, roast or bake;
    thing that chips, fries and hash browns are made from; brown tuber dug out of the ground; spud;
    small brown oblong vegetable; vegetable that Idaho and Ireland are known for; starchy thing with eyes and a skin
  Tomato, TomatoSliced: >-
    tomato; round red vegetable; juicy red fruit for salads that grows on a vine; ingredient for
    ketchup and pasta sauce; soft red fruit often taken for a vegetable; red salad vegetable full of
    seeds; red ingredient of salsa, pizza sauce and sandwiches; red fruit that ketchup, marinara and
    passata are made from; juicy red thing with seeds; squishy red salad fruit; glossy round red
    vegetable with a green stem

  # Kitchenware
  Bowl: >-
    bowl; deep round dish; dish for eating soup or cereal from; round open container for mixing or
    serving salad; concave hollow vessel for holding food; deep dish with curved sides and no
    handle; thing we eat soup or cereal out of; deep rounded piece of crockery; small round open
    dish
  Plate: >-
    plate; flat round dish; dish for serving a meal on; thing to eat dinner off; shallow white
    circular piece of crockery; flat tableware that food is served on; ceramic disc for food; flat
    thing we eat off; flat round piece of crockery or china; thing that dinner is served on; round
    white flat dish
  Cup: >-
    cup; drinking vessel without a handle; thing to drink water or juice from; small container for a
    cold drink; clear glass tumbler; tall cylindrical drinkware; vessel for holding a beverage;
    small drinking vessel; small vessel for tea or espresso that sits on a saucer; handleless drinking vessel; thing we sip water from; small cylindrical
    container to drink from; beaker
  Mug: >-
    mug; drinking vessel with a handle; thing to drink coffee or tea from; thick ceramic container
    for hot drinks; handled drinkware for cocoa; holder of a morning coffee or hot beverage; chunky
    handled drinking vessel; thing I drink my coffee from; thing I have my tea or cocoa in; ceramic
    thing with a handle; handled coffee vessel; thick cylindrical cup with a handle on the side
  Pan: >-
    pan; shallow cookware with a long handle; thing for frying eggs or bacon in; flat round black
    skillet; cooking vessel to saute or sear food on the stove; thing that pancakes are made in;
    thing we fry in; thing that omelettes and bacon are cooked in; flat frying vessel; shallow round
    metal thing with a long handle; wide flat black cookware
  Pot: >-
    pot; deep metal cookware with two handles; vessel for boiling pasta or potatoes; thing for
    cooking soup or stew in; large deep cooking container; saucepan for simmering on the stove; big
    deep thing we make soup in; deep vessel for stews; thing we boil pasta in; large round silver
    cooking vessel; two-handled cooking container
  Kettle: >-
    kettle; vessel for boiling water for tea; metal container with a spout and a handle; thing that
    whistles when the water boils; teapot for heating and pouring hot water; thing we boil water in
    for tea; whistling thing with a spout; rounded shiny metal vessel with a spout and a lid
  Knife: >-
    kitchen knife; thing to cut with; sharp blade with a handle; tool for chopping vegetables and
    carving meat; sharp pointed utensil for slicing food; chef's large cutting tool; sharp object;
    sharp thing we chop with; big sharp blade; long pointed steel cutting utensil
  ButterKnife: >-
    butter knife; blunt blade; utensil for spreading butter or jam; dull table knife with a rounded
    tip; small silver spreader; cutlery for putting spreads on bread; blunt thing we spread jam or
    butter with; spreading utensil; dull rounded silver blade
  Fork: >-
    fork; utensil with prongs; cutlery with four tines; thing for spearing or stabbing food; pronged
    silver utensil to eat with; utensil for twirling spaghetti or eating salad; pronged thing we eat
    with; tined eating utensil; slim silver utensil with points at the end
  Spoon: >-
    spoon; utensil for eating soup or cereal; thing to stir tea or coffee with; small cutlery with a
    rounded scoop; silver utensil for yogurt, dessert or sugar; stirring utensil with an oval end;
    thing we eat soup or yogurt with; small rounded silver utensil
  Ladle: >-
    ladle; long-handled scoop for serving soup; big deep spoon for dishing out stew or broth;
    utensil to scoop liquid from a pot; serving utensil with a cup-shaped end for gravy or punch;
    thing we dish out soup with; deep scooping utensil with a long handle; large curved serving
    utensil
  Spatula: >-
    spatula; utensil for flipping pancakes, eggs or burgers; flat slotted turner; cooking tool with
    a wide flat blade; thing for turning food over in a pan; tool to lift or scrape fried food;
    thing we flip things with; flat-headed black utensil with slots
  SaltShaker: >-
    salt shaker; container of white seasoning; thing that makes food salty; dispenser of white
    crystals with holes in its top; seasoning from the sea to sprinkle on food; sodium
  PepperShaker: >-
    pepper shaker; container of black spice; seasoning that makes you sneeze; thing that makes food
    spicy; dispenser of ground peppercorns; dark seasoning that is the partner of salt
  DishSponge: >-
    sponge; thing for scrubbing or washing dishes; soft porous absorbent pad; yellow and green
    cleaning block; squishy scourer that soaks up water; washing-up tool for plates and pans; thing
    we do the dishes with; small green rectangular scrubbing block
  AluminumFoil: >-
    foil; thin shiny metal sheet on a roll; thing for wrapping leftovers; silver wrap for baking
  PaperTowelRoll: >-
    paper towel; roll of absorbent kitchen paper; disposable sheets for mopping up spills; white
    roll that sheets are torn from in the kitchen
  Bottle: >-
    glass bottle; clear container with a narrow neck; glass vessel for storing water or other
    liquids; transparent flask with a cap or stopper
  WineBottle: >-
    wine bottle; dark green bottle with a cork; container of an alcoholic drink made from grapes;
    tall bottle of red or white vintage; booze to uncork for a celebration; merlot or champagne; something to drink

  # Appliances and fittings
  Fridge: >-
    fridge; appliance that keeps food cold; place where food stays fresh and cool; tall cold storage
    for milk and perishables; big humming white or steel box with a door and a freezer; cooling
    appliance for chilling drinks; cold place that stops groceries from spoiling; cold box; place
    where the milk is kept; chiller; big cold appliance; tall silver or white appliance
  Microwave: >-
    microwave; appliance that heats food quickly; box for reheating leftovers; small oven with a
    turntable, a timer and a door; machine that zaps or nukes a meal and beeps; place where food
    gets warmed up; appliance for making popcorn or defrosting; heating device; quick oven that goes
    ping; appliance with the spinning plate; box that we zap leftovers in; boxy black appliance with
    a window in its door; reheating appliance
  StoveBurner: >-
    stove; appliance with burners; hob with gas flames; ring where pots and pans are heated; cooking
    surface for frying and boiling; hot round element on top of the cooker; place where food is
    cooked over a flame; cooking ring; part of the cooker that gets hot; flame that we cook over;
    round black ring on the range; place where the kettle boils
  StoveKnob: stove knob; dial that turns the gas on; round control for the heat of a burner
  Toaster: >-
    toaster; appliance that browns bread; machine with two slots that pops up; thing for making toast
  CoffeeMachine: >-
    coffee machine; appliance that brews coffee; machine for making espresso; maker of a hot
    caffeinated morning drink; appliance that makes the morning brew; espresso brewer with a spout;
    thing that drips coffee into a mug
  SinkBasin, Sink: >-
    sink; place where dishes are washed; place for doing the washing-up; basin under the tap; place
    to wash your hands; bowl with a drain and a faucet; place where dirty dishes are left; fixture
    with running water for rinsing; washbasin where you brush your teeth; steel washing area with a
    plughole; place where we do the dishes; place where we wash up; washing-up basin; place where
    the tap or faucet runs; spot beneath the faucet; sunken metal basin; small white bowl-shaped
    fixture
  Faucet: tap; thing that water comes out of; metal spout over the sink; fixture that gives running water
  BathtubBasin, Bathtub: >-
    bathtub; place to take a bath; large tub to lie and soak in; big white basin for bathing; long
    fixture filled with warm water and bubbles to wash your whole body; long white basin that people
    lie in; thing we bathe in; place where I have a soak; big oval white fixture that holds
    bathwater
  ShowerHead: shower head; nozzle that sprays water from above; thing to stand under to wash your hair
  ShowerCurtain: shower curtain; waterproof sheet that hangs around the bath and keeps the spray in
  ShowerDoor: shower door; glass door of the shower stall; hinged panel that closes the shower
  ShowerGlass: shower glass; fixed clear screen or partition beside the shower
  Toilet: >-
    toilet; fixture that you flush; white porcelain seat with a tank and a lid; place to relieve
    yourself; porcelain throne in the bathroom; thing to sit on when nature calls; lavatory cistern;
    thing we flush; thing we sit on and flush; fixture with a seat and a flush handle; tank that
    refills after a flush; seat with a cistern; white porcelain fixture with a lid
  ToiletPaperHanger: >-
    toilet paper holder; wall fixture that holds the roll; spindle or rod that dispenses toilet
    paper; bracket beside the toilet where the roll hangs and spins; thing that the loo roll hangs
    on; little wall bracket, spindle or hook for the roll; dispenser for the roll; small chrome rod
    on the wall
  TowelHolder: towel rack; bar on the wall where bath towels hang to dry; long rail for hanging towels
  HandTowelHolder: hand towel holder; ring by the sink where a small towel hangs; hoop for a hand towel
  LightSwitch: light switch; wall control for the ceiling light; thing to flip to light the whole room
  FloorLamp: >-
    floor lamp; tall light that stands on the floor; standing light source with a pole and a shade;
    thing that lights up the corner of the room; upright source of light with a bulb; light on a
    long pole; freestanding light; tall standing light; tall thin light in the corner
  DeskLamp: >-
    desk lamp; small light on a table; reading light; bedside light source with a shade and a bulb;
    thing that lights up a desk for working; small source of light; little light I work or study by;
    small adjustable work light; light on the writing table; bendy study light; short light with a
    shade
  Television: >-
    television; big flat screen for watching shows, films and the news; large black display in the
    living room; entertainment device with channels
  Desktop: desktop computer; computer with a tower and a separate monitor; office workstation
  Window: window; glass pane to look outside through; opening in the wall that lets daylight in
  Blinds: blinds; slats that cover a window; window covering that is raised with a cord
  Curtains: curtains; fabric drapes that are drawn across a window to keep the sun out
  Mirror: mirror; reflective glass on the wall; thing that shows your reflection; looking glass
  WashingMachine: washing machine; appliance with a drum that washes clothes; machine for doing laundry
  ClothesDryer: clothes dryer; appliance that tumbles wet laundry dry with hot air
  VacuumCleaner: vacuum cleaner; machine that sucks up dust; noisy appliance for cleaning carpets
  Doorway, Doorframe: door; way in and out of a room; hinged panel with a handle between rooms

  # Furniture
  CounterTop: >-
    counter; kitchen surface where food is prepared; long flat built-in worktop; granite or marble
    work surface on top of the cabinets; place for chopping and meal preparation; flat surface
    around the sink; bathroom vanity top; kitchen island; surface where I chop and prepare food;
    work surface; place where we prep food; long surface that runs over the cupboards; long flat
    stone slab; kitchen top
  DiningTable: >-
    dining table; place where the family eats meals; large table with chairs around it; furniture to
    sit at for dinner or breakfast; surface where supper is served; big eating surface with legs;
    place where we eat; place where we sit down for meals; furniture that we pull our chairs up to
    at mealtimes; place where meals are served; table we eat at; big round or rectangular wooden
    furniture with legs
  CoffeeTable: >-
    coffee table; low table in front of the sofa; low surface in the middle of the living room;
    short furniture for resting drinks and magazines by the couch; low furniture in front of the
    couch; low rectangular wooden or glass surface; low table that we put drinks and feet on
  SideTable: >-
    side table; small table beside the bed or the sofa; nightstand; little stand at the end of the
    couch; bedside furniture that holds a lamp; small narrow surface against the wall; little stand
    by the bed; small table next to where I sleep; small furniture at the bedside; small square
    wooden stand
  Desk: >-
    desk; furniture to work, write or study at; surface for doing homework or paperwork; office
    workspace with a chair; table where the computer is used; writing surface; place where I sit to
    work; furniture that I work at; place where I do my homework or study; work table; place where
    the computer sits; wide flat wooden work surface in the bedroom
  Dresser: >-
    dresser; chest of drawers; furniture where folded clothes are stored; wide bedroom furniture
    with many drawers for socks and shirts; wooden bureau or sideboard for clothing; furniture with
    all the drawers; furniture that holds my socks; thing that my clothes are kept in; tall or wide
    wooden unit with rows of drawers; clothes chest
  TVStand: tv stand; low furniture that the television stands on; media unit under the screen
  Cabinet: >-
    cabinet; storage with hinged doors; cupboard where clean crockery is stored; enclosed storage
    space behind a door; wooden storage unit on the wall; closed place to store supplies out of
    sight; storage behind doors; storage with a door that swings open; kitchen unit with doors;
    place where plates are put away; storage under the sink; wooden box with doors and handles
  Drawer: >-
    drawer; sliding storage compartment; box that pulls out by a handle; place where cutlery is
    kept; storage that slides in and out of furniture; pull-out space for small things; compartment
    that slides out; pull-out compartment; place where the silverware lives; shallow sliding wooden
    box
  Shelf: >-
    shelf; flat board on the wall; open ledge for displaying things; place where books are lined up;
    horizontal plank for storing or showing ornaments; open storage rack; ledge on the wall; storage
    ledge; flat wooden plank fixed to the wall; narrow horizontal board
  ShelvingUnit: shelving unit; tall free-standing frame with several shelves; bookcase with many tiers
  Cart: cart; trolley on wheels; rolling rack for moving supplies; wheeled storage stand
  Sofa: >-
    sofa; long soft seat for several people; wide padded seat for two or three to share; couch to
    lounge on while watching television; big cushioned living room furniture; comfortable
    upholstered seating for the whole family; place to sit and relax; long seat that fits three of
    us; big upholstered thing we watch TV from; big soft seat that we all lounge on; long grey
    cushioned furniture
  ArmChair: >-
    armchair; padded seat for one person; comfortable chair with armrests; single upholstered seat
    with arms; cosy cushioned reading chair; place to sit and relax alone; comfy seat for one;
    upholstered one-seater; padded seat with two arms; big soft single seat
  Chair: dining chair; hard seat with four legs and a back; thing to sit on at a table or desk
  Stool: stool; tall seat without a back; backless perch at a bar
  Footstool: footstool; small step to stand on to reach high places; low step stool
  Ottoman: >-
    ottoman; padded footrest; low cushioned furniture to put your feet up on; upholstered pouffe
    without a back or arms
  Bed: >-
    bed; place to sleep at night; furniture with a mattress, sheets and blankets; large soft thing
    to lie down and rest on; place where you wake up or take a nap
  DogBed: dog bed; cushion on the floor where the pet sleeps; basket for a puppy
  Safe: >-
    safe; locked metal box for valuables; secure storage with a combination lock; place that
    protects money and jewellery from thieves; heavy steel vault
  GarbageCan: >-
    garbage can; place where rubbish goes; container for waste; bin for things that are thrown away;
    receptacle for trash, scraps and litter; place to discard unwanted things; bucket with a liner
    that is emptied for the refuse collection; place where we throw scraps or things away; container
    with the bin liner; waste container; place where the kitchen waste goes; thing that we empty on
    collection day; round grey or black open-topped container on the floor
  GarbageBag: garbage bag; black plastic sack full of rubbish; tied sack of waste to take outside
  LaundryHamper: laundry hamper; basket for dirty clothes; place where washing waits for laundry day; place where worn clothes and the dirty washing go
  Floor: floor; ground that you walk on; surface under your feet

  # Around the house
  AlarmClock: >-
    alarm clock; device that wakes you up in the morning; bedside timepiece that rings or buzzes;
    thing with a snooze button; small digital box that shows the time; thing that tells the time;
    gadget that stops you oversleeping and gets you up; thing that wakes me each morning; thing that
    I hit snooze on; ticking or beeping bedside gadget; small boxy device with numbers on its face
  Watch: >-
    watch; timepiece worn on the wrist; thing with a strap that tells the time; small gold or silver
    accessory with a dial and hands; wearable for keeping track of time; thing I wear on my wrist to
    tell the time; small round timepiece on a band; thing that ticks on my wrist;
    thing that tells the time
  BaseballBat: >-
    baseball bat; long wooden or metal club; thing for hitting a home run; sports stick swung at a
    pitched ball; slugger's equipment
  BasketBall: >-
    basketball; round orange ball; thing to bounce, dribble and shoot through a hoop; bouncy sphere
    with black lines; sports equipment for a slam dunk; big orange thing that bounces; thing we
    shoot hoops with; large round orange object
  TennisRacket: >-
    tennis racket; sports equipment with strings and a handle; thing to serve and hit a ball over a
    net; oval stringed frame used on a court at Wimbledon
  Book: >-
    book; thing to read; bound pages with a cover and a spine; novel or story with chapters; reading
    material from a library; printed volume by an author; hardback source of knowledge; thing with
    pages that I read; thick rectangular object with a cover
  Newspaper: >-
    newspaper; daily printed news; folded paper with headlines and articles; thing to read about
    current events; black and white morning publication with a crossword; daily reading material;
    thing that the paperboy delivers; printed pages with today's news; big folded thing with
    articles; folded grey printed sheets
  Box: >-
    box; brown cardboard container; square carton with flaps; thing for packing, shipping or moving
    house; cube-shaped container for carrying and storing things; parcel that deliveries come in;
    cardboard thing with flaps; brown square open container; packing carton
  TissueBox: >-
    tissue box; thing for blowing your nose; carton of soft paper hankies; thing to reach for when
    you sneeze, cry or have a cold; small box that dispenses sheets for wiping tears; cardboard pack
    that paper hankies pull out of; container of disposable nose wipes; things that I blow my nose
    on; small patterned rectangular carton with a white sheet sticking out
  CD: >-
    cd; shiny round disc; flat silver circle with a hole in the middle; disc that stores music or
    data; thing that holds an album of songs; optical storage medium for a player; thin round shiny
    flat object; thing that we play music from
  CellPhone: >-
    cell phone; device for making calls; gadget for texting and sending messages; small handheld
    device with a touchscreen and apps; pocket communication device; thing that rings when someone
    calls; thing for taking selfies; thing I call and text people on; slim black rectangular device
    with a glass screen; handset in my pocket
  Laptop: >-
    laptop; portable computer; folding device with a keyboard and a screen; machine for typing,
    email and browsing the internet; electronic device to work on that opens like a clamshell;
    fold-open computer; portable machine with a keyboard and a hinged screen; thing I type my emails
    on; flat silver or grey folding device
  RemoteControl: >-
    remote control; device for changing channels; handheld gadget with buttons that operates the
    television; thing to turn the volume up or down; slim black clicker or zapper for the TV; thing
    we point at the telly; channel changer; thing we change channels with; long black device covered
    in buttons
  CreditCard: >-
    credit card; thing to pay with; small plastic rectangle with a chip and a magnetic stripe; means
    of payment for shopping; plastic from the bank that is swiped or tapped to buy things; thing for
    making purchases without cash; bit of plastic that I pay with; plastic with a chip that the bank
    sends; thing I swipe at the shops; thin flat blue or coloured rectangle
  KeyChain: >-
    key chain; thing to unlock the door with; ring of jingling metal keys; thing needed to start the
    car; small metal things that open locks; bunch on a fob to take when leaving the house; things
    that I lock the house with; small jangly metal bunch on a ring
  Pen: >-
    pen; thing to write with; writing tool filled with ink; ballpoint for signing documents; slim
    writing instrument with a cap or a clicker; stationery that cannot be erased; thing that writes
    in ink; thing I sign my name or cheques with; clicky thing with ink in it; thin black or silver
    writing stick
  Pencil: >-
    pencil; thing to write with; wooden writing tool with graphite lead and an eraser; yellow stick
    for sketching and drawing; writing instrument that is sharpened; stationery that can be erased;
    wooden writing stick with a rubber on its end; thing I sketch with; thin yellow stick with a
    point; graphite writing tool
  Pillow: >-
    pillow; soft thing to rest your head on; fluffy square cushion; stuffed support for sleeping;
    plump headrest filled with feathers; soft comfortable padding for the back or neck; soft stuffed
    square; thing I lay my head on at night; puffy soft rectangular object
  Statue: >-
    statue; decorative figure; small sculpture of a person or animal; carved stone or bronze piece
    of art; ornamental figurine for display; sculpted artwork or trophy; little figure on a base;
    small gold, bronze or grey figure
  Vase: >-
    vase; container for flowers; decorative vessel that holds a bouquet; tall ceramic or glass
    ornament with a narrow neck; thing to arrange roses in; thing that cut flowers stand in; curvy
    decorative container
  TableTopDecor: table top decor; centrepiece; small knick-knack that adorns a table
  RoomDecor: room decor; large ornament that stands on the floor; decorative branches in a corner
  Candle: >-
    candle; wax stick with a wick; thing that burns with a small flame; source of light in a power
    cut; scented wax cylinder that melts; thing lit with a match for a romantic mood; stick of wax;
    wax thing that we light; small white or red wax cylinder
  HousePlant: house plant; potted greenery; living thing with leaves that grows in soil and needs watering
  WateringCan: >-
    watering can; thing for watering plants; garden container with a long spout and a handle;
    vessel for sprinkling water on flowers; gardening tool that gives plants a drink
  TeddyBear: teddy bear; stuffed animal; soft furry cuddly toy; plush thing that a child hugs in bed
  Boots: boots; footwear; things worn on the feet in rain or mud; pair of tall leather shoes with laces
  Dumbbell: dumbbell; heavy weight for lifting; exercise equipment for building arm muscles
  Painting: painting; framed picture on the wall; work of art on canvas
  Poster: poster; large printed sheet pinned to the wall; unframed print of a band or a film

  # Bathroom
  SoapBar: >-
    soap bar; solid block for washing hands; slippery cake that lathers; small bar that makes suds
    for cleaning the skin; thing to wash your body with; solid cleanser; block that we lather our
    hands with; slippery cake we wash with; small smooth oval or rectangular sudsy block
  SoapBottle: >-
    soap bottle; dispenser of liquid soap; container with a pump for washing hands; bottle of
    detergent or washing-up liquid; thing that squirts out foam or lotion; liquid cleanser; pump
    container that I squirt on my hands; plastic container of hand wash with a pump on top
  SprayBottle: >-
    spray bottle; container with a trigger and a nozzle; thing that sprays a mist; squirter of
    cleaning fluid; thing for spritzing windows and surfaces; plastic sprayer of disinfectant;
    mister; trigger-operated thing that squirts cleaner; squirty container; plastic container with a
    trigger on top
  Cloth: >-
    cloth; rag for wiping; small piece of fabric for cleaning surfaces; thing for dusting and
    polishing; thing to wipe up a spill with; soft crumpled square of material; washcloth or
    flannel; scrap of fabric or towelling for scrubbing; thing we wipe surfaces down with; small
    square of coloured fabric
  HandTowel: hand towel; thing to dry your hands on; small towel that hangs by the sink; fabric for drying the face
  Towel: bath towel; thing to dry off with after a shower; large fluffy absorbent fabric to wrap around the body
  ToiletPaper: >-
    toilet paper; white roll of soft tissue; thing to wipe with after using the toilet; bathroom
    roll with a cardboard tube; perforated sheets that are flushed; bathroom tissue; roll for
    personal hygiene; stuff we wipe with in the loo; paper on a cardboard tube; soft white cylinder
    of paper
  Plunger: >-
    plunger; tool for unclogging a toilet or a blocked drain; rubber suction cup on a wooden stick;
    thing that clears a blockage
  ScrubBrush: >-
    scrub brush; tool with stiff bristles and a handle; thing for scrubbing the toilet bowl;
    bristled cleaning tool for scouring tiles

# Things that AI2-THOR does not have. A description that fits one of them best fits nothing here.
others:
  - scissors; tool with two blades for cutting paper or hair
  - banana; long curved yellow fruit that monkeys peel
  - orange; citrus fruit that is peeled or squeezed for juice; sour yellow lemon
  - carrot; long orange root vegetable
  - onion; vegetable with layers that makes you cry
  - milk; white dairy drink from cows
  - cheese; yellow dairy food that mice like
  - toothbrush; thing for brushing teeth; toothpaste
  - comb; thing for brushing or drying hair
  - razor; thing for shaving
  - umbrella; thing that keeps the rain off
  - glasses; spectacles worn to see better
  - hammer; tool for driving nails; screwdriver for turning screws
  - broom; long-handled thing for sweeping or mopping the floor
  - blanket; warm cover to sleep under
  - charger; cable for charging a battery
  - headphones; things worn on the ears to listen to music
  - wallet; leather purse that holds cash and coins
  - medicine; pills or tablets for a headache; bandage for a wound
  - corkscrew; tool for opening bottles or tins; thing for opening wine
  - lighter; matches for starting a fire
  - dishwasher; machine that washes the dishes automatically
  - blender; machine for making smoothies
  - iron; hot appliance for pressing creases out of clothes
  - colander; strainer; sieve; thing to drain pasta with; mesh for sifting
  - cake tin; baking tray; thing to bake cakes or cookies in
  - grater; peeler; garlic press; tool for grating, peeling or crushing
  - suitcase; luggage; bag that is packed for travel
