"""What the bot says of where goods have got to, in English and in Chinese."""

GOODS_SAYINGS: dict[str, tuple[str, str]] = {
    "had": ("You have had {goods}.", "已经交给你{goods}。"),
    "withdrawn": ("I took {goods} from the chest.", "从箱子里取出了{goods}。"),
    "stored": ("I put {goods} into the chest.", "{goods}已放进箱子。"),
    "kept": (
        "I am keeping {goods} for you at {place}: say 'give me the {items}'.",
        "我带着{goods}在 {place}，说“把{items}给我”就给你。",
    ),
    "moving": ("I was just passing on {goods}.", "{goods}正在转交。"),
    "on_the_way": ("I hold {goods} towards it.", "手里还有为此准备的{goods}。"),
    "cooking": (
        "I have left up to {goods} cooking at {place}.",
        "{place} 那里还在烧，最多有{goods}。",
    ),
    "emptying": ("I am emptying the furnace at {place}.", "我正在把 {place} 熔炉里的东西拿出来。"),
    "wearing": ("I wear {goods}.", "身上穿着{goods}。"),
    "chest_passed_over": (
        "I cannot get into the chest at {place}, so I go on without it.",
        "{place} 的箱子我打不开或者够不着，先不用它了。",
    ),
    "bystander": (
        "{name} stands so near that they may pick up your things. Please step away from them.",
        "{name} 站得太近，可能会捡走你的东西，请你走开几步。",
    ),
    "sunk": (
        "Your things have sunk, and will float up in a moment. Please stay there.",
        "东西沉下去了，一会儿就会浮上来，请待在原地。",
    ),
    # A transfer that was settled after its order had ended.
    "after_throw": ("You picked up {goals} that I had thrown.", "我扔出的{goals}你已经捡到了。"),
    "after_deposit": ("{goals} went into the chest.", "{goals}已放进箱子。"),
    "after_withdraw": ("I hold {goals} from the chest.", "从箱子里取出的{goals}在我这里。"),
    "taken_back": ("I have {goals} back in my backpack.", "{goals}还在我的背包里。"),
    # Losses, by their fate.
    "loss_unknown": (
        "I threw {goals} at {place}, and did not see who picked them up.",
        "我在 {place} 扔出了{goals}，但没看到是谁捡的。",
    ),
    "loss_taken": (
        "{name} picked up {goals} that I threw to you at {place}.",
        "我在 {place} 扔给你的{goals}被{name}捡走了。",
    ),
    "loss_vanished": (
        "{goals} that I threw to you vanished at {place}: a hopper or a plugin may have them.",
        "我扔给你的{goals}在 {place} 消失了，可能被漏斗吸走或被插件清掉了。",
    ),
    "loss_left": (
        "I cannot get back {goals} that I threw, lying at {place}. Drops last five minutes.",
        "我扔出的{goals}掉在 {place}，我捡不回来。掉落物五分钟后会消失。",
    ),
    "loss_spilled": (
        "The game dropped {goals} by the chest at {place} when I was cut off, and they are gone.",
        "我掉线时{goals}掉在了 {place} 的箱子旁边，现在不见了。",
    ),
    "loss_pilfered": (
        "Someone or something took {goals} of mine out of the furnace at {place}.",
        "我放在 {place} 熔炉里的{goals}被拿走了。",
    ),
    "loss_died": ("I lost {goals} when I died at {place}.", "我死在 {place} 时丢了{goals}。"),
    "loss_eaten": ("I was starving, and ate {goals}.", "我快饿死了，吃掉了{goals}。"),
    "lost_in_death": ("I lost {goods} at {place}.", "我在 {place} 丢了{goods}。"),
    "someone": ("Someone", "别人"),
    "a_mob": ("The {mob}", "{mob}"),
    "retired": (
        "I have stopped using the {item}, which has {left} uses left, so as not to break it.",
        "{item}的耐久只剩 {left} 了，我不再用它，免得用坏。",
    ),
    # What an order that has ended asks.
    "did_you_get": (
        "Did you get them? Say yes, or no and I will bring more.",
        "你拿到了吗？请说“拿到了”；说“没有”我就再拿一份。",
    ),
    "make_up": ("Shall I make up for them? Say yes or no.", "要我补上吗？请说“好”或“不用”。"),
    "may_take_field": (
        "May I harvest and replant it, now and for later orders? Say yes or no.",
        "这次和以后我可以收割并补种吗？请说“可以”或“不行”。",
    ),
    "may_take_herd": (
        "May I shear and milk it, now and for later orders? I would kill none. Say yes or no.",
        "这次和以后我可以剪毛、挤奶吗？不会宰杀。请说“可以”或“不行”。",
    ),
    "may_take_cull": (
        "May I kill from it, now and for later orders, down to two of a kind? Say yes or no.",
        "这次和以后我可以宰杀里面的动物吗？每种会留两只。请说“可以”或“不行”。",
    ),
    "leave_refused": ("Then I will leave it alone.", "好，那里我不会动。"),
}
