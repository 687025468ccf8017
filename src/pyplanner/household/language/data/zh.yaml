# Chinese, for simple commands. The sections mean what they do in the English files.
version: 1

verbs:
  put: 放, 摆, 搁, 放置, 摆放, 装
  put_down: 放下
  hang: 挂
  move: 移, 移动, 搬, 挪, 端, 送
  carry: 带, 递
  take: 拿, 取, 拿起, 捡起, 抓起, 拿来, 捡, 拿出, 取出, 拿出来, 拿起来, 拿过来
  stow: 收起来, 收好, 收起, 放好
  tidy: 收拾, 整理
  discard: 扔掉, 丢掉
  throw: 扔, 丢
  break: 打碎, 摔碎, 砸, 砸碎, 打破
  dirty: 弄脏
  go: 去, 走到, 走向, 前往, 来到, 导航到, 靠近
  find: 找, 找到, 寻找, 找出
  look: 看, 查看, 看看
  open: 打开, 开, 开启, 启动, 点燃, 点亮
  close: 关, 关上, 关闭, 关掉, 合上, 熄灭
  slice: 切, 切开, 切片, 切成片, 切好
  wash: 洗, 清洗, 冲洗, 洗干净, 洗净, 擦, 擦干净, 清洁
  heat: 加热, 热
  cook: 煮, 烤, 煮熟, 烹饪
  fry: 煎, 炒
  cool: 冷藏, 冰镇, 冷却
  fill: 装满, 倒满, 灌满, 接
  pour: 倒
  empty: 倒掉, 倒空, 清空
  water: 浇, 浇水
  sit: 坐, 坐下, 坐下来
  lie: 躺, 躺下, 躺下来
  stand: 站起来, 起立, 起身
  crouch: 蹲下

things:
  苹果: Apple
  面包: Bread
  鸡蛋, 蛋: Egg
  生菜: Lettuce
  土豆, 马铃薯: Potato
  番茄, 西红柿: Tomato
  碗: Bowl
  杯子, 水杯, 玻璃杯: [Cup, Mug]
  马克杯, 咖啡杯: [Mug, Cup]
  盘子, 碟子: Plate
  平底锅, 煎锅: Pan
  锅: [Pot, Pan]
  水壶: [Kettle, WateringCan]
  刀, 刀子, 菜刀: [Knife, ButterKnife]
  叉子: Fork
  勺子: [Spoon, Ladle]
  锅铲: Spatula
  海绵: DishSponge
  瓶子: [Bottle, WineBottle]
  冰箱: Fridge
  微波炉: Microwave
  炉子, 炉灶, 灶台, 燃气灶: StoveBurner
  烤面包机: Toaster
  咖啡机: CoffeeMachine
  水槽, 水池, 洗手池, 洗碗池: [SinkBasin, Sink]
  水龙头: Faucet
  浴缸: [BathtubBasin, Bathtub]
  淋浴, 花洒, 淋浴头: ShowerHead
  马桶: Toilet
  灯, 电灯, 灯光: [LightSwitch, FloorLamp, DeskLamp]
  开关: LightSwitch
  台灯: [DeskLamp, FloorLamp]
  落地灯: [FloorLamp, DeskLamp]
  电视, 电视机: Television
  窗户: Window
  窗帘, 百叶窗: [Blinds, Curtains]
  镜子: Mirror
  台面, 柜台, 操作台: CounterTop
  桌子, 桌: [DiningTable, SideTable, CoffeeTable, Desk, CounterTop]
  餐桌, 饭桌: [DiningTable, CounterTop]
  茶几, 咖啡桌: [CoffeeTable, SideTable]
  床头柜, 边桌: [SideTable, Dresser]
  书桌, 办公桌: Desk
  电视柜: TVStand
  梳妆台, 衣柜: [Dresser, Cabinet]
  柜子, 橱柜: Cabinet
  抽屉: Drawer
  架子, 书架: Shelf
  沙发: [Sofa, ArmChair]
  椅子: [Chair, ArmChair]
  扶手椅: ArmChair
  床: Bed
  保险箱: Safe
  垃圾桶, 垃圾箱: GarbageCan
  地板, 地: Floor
  闹钟: AlarmClock
  书, 书本: Book
  报纸: Newspaper
  盒子, 箱子: Box
  纸巾, 纸巾盒: TissueBox
  手机: CellPhone
  电脑, 笔记本电脑, 笔记本: Laptop
  遥控器: RemoteControl
  信用卡: CreditCard
  钥匙: KeyChain
  手表: Watch
  笔, 钢笔: [Pen, Pencil]
  铅笔: Pencil
  枕头, 抱枕, 靠垫: Pillow
  雕像: Statue
  花瓶: Vase
  蜡烛: Candle
  植物, 盆栽, 花: HousePlant
  泰迪熊, 玩具熊: TeddyBear
  篮球: BasketBall
  肥皂, 香皂: SoapBar
  洗手液: SoapBottle
  抹布, 衣服: Cloth
  毛巾: [HandTowel, Towel]
  毛巾架: [TowelHolder, HandTowelHolder]
  卫生纸, 厕纸: ToiletPaper

vague:
  桌子, 桌: [DiningTable, SideTable, CoffeeTable, Desk]
  灯, 电灯, 灯光: [LightSwitch, FloorLamp, DeskLamp]

liquids: {water: 水, coffee: 咖啡, wine: "酒, 红酒"}
states:
  clean: 干净的, 洗过的
  dirty: 脏的, 脏
  heated: 热的, 加热过的
  cooled: 冷的, 冰的, 凉的, 冰镇的
  sliced: 切好的
  empty: 空的, 空
descriptions: 红色, 白色, 黑色, 蓝色, 绿色, 黄色, 大, 小
portions: 片
regions: 房间, 屋子, 屋
rooms: {kitchen: 厨房, bedroom: 卧室, living_room: 客厅, bathroom: "浴室, 卫生间"}
unmodelled: 香蕉, 橙子, 牛奶, 猫, 狗, 空调, 茶, 洗衣机

numbers: {1: 一, 2: "两, 二", 3: 三, 4: 四, 5: 五}
determiners:
  definite: 这, 那, 我的
  every: 所有, 全部, 每
  other: 另
pronouns: {it: 它, them: 它们, person: 我}

relations:
  at: 在
  to: 到, 给, 往, 向
  into: 进, 入
  from: 从
  using: 用
postpositions:
  in: 里, 里面, 中, 内, 里边
  "on": 上, 上面, 上边
  near: 旁, 旁边, 附近, 前, 前面, 边

particles: 一下, 了, 吧, 好, 来, 啊, 呢, 下, 吗
links:
  and: [并, 并且, ",", 同时]
  then: 然后, 再, 接着, 之后, 最后, 先, 后, 以后
  stop: "., ;, !, ?"
  but: 但, 但是
  if: 如果, 要是, 假如, 若, 除非, 当, 等, 之前, 以前, 的话, 否则, 或, 或者

grammar:
  openers: 请, 请你, 帮我, 帮忙, 麻烦, 麻烦你, 你, 能不能, 可以, 能, 机器人, 给我, 为我
  asides: 谢谢, 都, 马上, 现在, 轻轻地
  negations: 不要, 别, 不, 不用, 不许, 禁止, 不能, 不可以, 勿
  cautions: 不, 别, 没, 勿, 禁止, 如果, 要是, 假如, 若, 除非, 除了, 否则, 的话, 或, 之前
  object_markers: 把, 将
  classifiers: 个, 只, 张, 本, 杯, 把, 条, 块, 台, 瓶, 盏, 支, 颗

recipes:
  make coffee: {when: "(煮|做|泡|冲|来)[一][杯]咖啡"}
  watch TV: {when: "看[一会|会]电视"}
  go to sleep: {when: "[去|上床]睡觉"}
  wash your hands: {when: 洗手}
  brush your teeth: {when: 刷牙}
  take a shower: {when: 洗澡}
  make the bed: {when: 铺床}
  I am thirsty: {when: "我[口]渴[了]"}
  I am hungry: {when: "我饿[了]"}
  烧水: {when: "(烧|煮)[点|一壶|壶][开]水", do: boil water}
  看书: {when: 读书, do: read a book}
