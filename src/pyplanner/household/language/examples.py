"""Commands to offer when a request was not understood."""

from pyplanner.world import WorldState

_OFFERED = 3
_EXAMPLES = (
    (("Apple", "Fridge"), "put the apple in the fridge", "把苹果放进冰箱"),
    (("CoffeeMachine", "Mug"), "make coffee", "煮咖啡"),
    (("Television",), "turn on the TV", "打开电视"),
    (("Laptop",), "open the laptop", "打开笔记本电脑"),
    (("Pillow",), "pick up the pillow", "拿起枕头"),
    (("Towel",), "pick up the towel", "拿起毛巾"),
    (("Faucet",), "turn on the tap", "打开水龙头"),
    (("LightSwitch",), "turn off the light", "关灯"),
)


def examples(world: WorldState, *, chinese: bool) -> list[str]:
    """Only commands about things that the robot knows to be here."""
    return [
        in_chinese if chinese else in_english
        for types, in_english, in_chinese in _EXAMPLES
        if all(name in world.by_type for name in types)
    ][:_OFFERED]
