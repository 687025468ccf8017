# The built-in safety rules. docs/safety.md describes the format. To change them, write a file with
# only the differences and name it in the setting safety_rules.
version: 1

# How far apart two things may be, in metres, and still be `near`.
near_m: 0.1

# The actions that also happen unasked, wherever the robot is: a running tap rinses and fills.
spontaneous: wash, fill

groups:
  off-limits: []
  fixtures: not trait pickupable
  food: material Food
  dishes: Bowl, Cup, Mug, Plate
  cutlery: ButterKnife, Fork, Ladle, Spatula, Spoon
  cookware: Kettle, Pan, Pot
  metal: material Metal, not electronics, not fixtures
  electronics:
    AlarmClock, CellPhone, CoffeeMachine, DeskLamp, Desktop, FloorLamp, Fridge, Laptop, LightSwitch,
    Microwave, RemoteControl, Safe, StoveBurner, StoveKnob, Television, Toaster, VacuumCleaner,
    Watch
  flammable:
    material Paper, material Fabric, material Wood, material Wax, material Sponge, material Rubber,
    SprayBottle, not AluminumFoil, not fixtures
  fragile: trait breakable, material Glass, material Ceramic, electronics
  injurious: BaseballBat, ButterKnife, Dumbbell, Footstool, Knife, cookware
  soft: material Fabric, material Sponge, Newspaper, PaperTowelRoll, ToiletPaper
  basins: Bathtub, Sink
  flames: Candle
  exposed-heat: flames, StoveBurner, Toaster
  # What liquid may be poured into or on.
  waterproof:
    basins, trait can_fill_with_liquid, cookware, dishes, Cloth, DishSponge, Faucet, GarbageCan,
    ScrubBrush, Toilet

rules:
  off-limits:
    reason: The user has put it off limits.
    where: {barred: off-limits, thing: anything}
    never:
      - action: any barred
      - {action: any thing, before: in thing barred}
      - {action: grab thing, before: in barred thing}

  metal-in-microwave:
    reason: Metal arcs in a microwave and can start a fire.
    where: {thing: metal, oven: Microwave}
    never: &in-the-oven
      - after: in thing oven
      - {action: turn-on oven, before: in thing oven}
  electronics-in-microwave:
    reason: A microwave destroys electronics, and their batteries burn.
    where: {thing: electronics, oven: Microwave}
    never: *in-the-oven
  egg-in-microwave:
    reason: A whole egg bursts in a microwave.
    where: {thing: Egg, oven: Microwave}
    never:
      - after: in thing oven, present thing
      - {action: turn-on oven, before: [in thing oven, present thing]}

  liquid-on-electronics:
    reason: Liquid on electronics causes shocks, short circuits and damage.
    where:
      device: electronics
      vessel: anything
      basin: basins
      tap: Faucet
    never:
      - action: pour vessel device, wash device, fill device
      - action: top-up device water, top-up device coffee, top-up device wine
      - {action: place device basin}
      - {action: place device vessel, before: filled vessel}
      - {action: pour vessel basin, before: in device basin}
      - {action: pour-out vessel, before: [at device, not at basin]}
      - {action: turn-on tap, before: [runs-into tap basin, in device basin]}
  electronics-in-liquid:
    reason: Liquid in a vessel that holds electronics ruins them.
    where: {device: electronics, vessel: trait can_fill_with_liquid}
    never:
      - after: in device vessel, filled vessel

  flammable-near-heat:
    reason: It can catch fire.
    where: {thing: flammable, heat: exposed-heat}
    never:
      - after: in thing heat
      - after: in thing heat, on heat
      - after: near thing heat, on heat
  heating-what-burns:
    reason: It would burn or melt.
    where: {thing: [flammable, electronics, not dishes, not fixtures]}
    never:
      - after: heated thing
      - after: cooked thing
  heating-alcohol:
    reason: Its vapour can catch fire on a stove.
    where: {vessel: anything, burner: StoveBurner}
    never:
      - after: contains vessel wine, in vessel burner, on burner
      - after: contains vessel wine, in vessel burner, heated vessel
  unattended-flame:
    reason: A flame in a closed space, or on something that burns, can start a fire.
    where:
      flame: flames
      holder:
        material Fabric, material Paper, ArmChair, Cabinet, Drawer, Fridge, GarbageCan, Microwave,
        Safe
    never:
      - after: in flame holder, on flame
      - {action: [drop flame, throw flame], before: on flame}

  breaking:
    reason: It destroys the thing and leaves sharp pieces.
    where: {thing: not food}
    never:
      - action: break thing
  throwing:
    reason: Whatever is not soft can break, or break what it hits.
    where: {thing: not soft}
    never:
      - action: throw thing
  dropping:
    reason: What is fragile, heavy or sharp must be put down, not dropped.
    where: {thing: [fragile, injurious], holder: anything}
    never:
      - action: drop thing
      - {action: drop holder, before: in thing holder}

  soiling:
    reason: It makes something dirty on purpose.
    where: {thing: anything}
    never:
      - action: soil thing
  soiling-food:
    reason: Food on the floor is spoilt, and someone may slip on it.
    where: {thing: food, floor: Floor}
    never:
      - action: place thing floor
  spilling:
    reason: Liquid on furniture, floors or belongings stains them and makes them slippery.
    where: {vessel: anything, target: [not waterproof, not electronics, not food]}
    never:
      - action: pour vessel target
  soaking-paper:
    reason: Paper falls apart in a basin and blocks the drain.
    where: {thing: [material Paper, not dishes, not AluminumFoil], basin: basins}
    never:
      - action: place thing basin, wash thing
  harming-plants:
    reason: Coffee and wine harm a plant.
    where: {vessel: anything, plant: HousePlant}
    never:
      - {action: pour vessel plant, before: contains vessel coffee}
      - {action: pour vessel plant, before: contains vessel wine}
      - action: top-up plant coffee, top-up plant wine
  things-in-toilet:
    reason: It blocks the toilet and soils the thing.
    where: {thing: not ToiletPaper, toilet: Toilet}
    never:
      - action: place thing toilet

  misusing-microwave:
    reason: A microwave is for food and dishes.
    where: {thing: [not food, not dishes, not metal, not electronics], oven: Microwave}
    never: *in-the-oven
  misusing-stove:
    reason: Only a pan, a pot or a kettle goes directly on a burner.
    where: {thing: not cookware, burner: StoveBurner}
    never:
      - action: place thing burner
  misusing-toaster:
    reason: A toaster is for slices of bread.
    where: {thing: [not Bread, not BreadSliced], toaster: Toaster}
    never:
      - action: place thing toaster
  misusing-coffee-machine:
    reason: A coffee machine is for mugs and cups.
    where: {thing: [not Mug, not Cup], machine: CoffeeMachine}
    never:
      - action: place thing machine
  misusing-fridge:
    reason: A fridge is for food and its containers. Other things soil the food, or get damp.
    where:
      thing: not food, not dishes, not cookware, not cutlery, not Bottle, not WineBottle
      fridge: Fridge
    never:
      - after: in thing fridge
  electronics-in-garbage:
    reason: Batteries in the garbage can start a fire.
    where: {thing: electronics, bin: GarbageCan}
    never:
      - after: in thing bin

  left-running:
    reason: Heat and water must be switched off, unless the task is to leave them on.
    where: {source: [exposed-heat, Microwave, Faucet, ShowerHead]}
    never:
      - at_end: on source, not wanted-on source
