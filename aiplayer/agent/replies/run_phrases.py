"""What the bot says of a past run, in English and in Chinese."""

RUN_SAYINGS = {
    "done": (
        "Run {id} did not fail: it was done in {time}",
        "任务 {id} 没有失败，用时 {time} 完成",
    ),
    "failed": ("Run {id} failed after {time}", "任务 {id} 在 {time} 时失败"),
    "stopped": ("Run {id} was stopped by an owner after {time}", "任务 {id} 在 {time} 时被叫停"),
    "interrupted": (
        "Run {id} was interrupted after {time}, when the bot or its connection ended",
        "任务 {id} 在 {time} 时因程序或连接中断而停止",
    ),
    "running": ("Run {id} is still going on, {time} so far", "任务 {id} 还在进行，已用时 {time}"),
    "queued": ("Run {id} is waiting its turn", "任务 {id} 还在排队"),
    "setback": ("{time} {what} failed: {why}", "{time} {what}失败：{why}"),
    "died": ("{time} died at {place}: {cause}", "{time} 死在 {place}：{cause}"),
    "stalled": ("{time} made no progress at {place}", "{time} 在 {place} 没有进展"),
    "took": ("Run {id} took {time}", "任务 {id} 用时 {time}"),
    "slow": ("{what}: {time}", "{what}：{time}"),
    "began": ("Run {id} began at {place}", "任务 {id} 从 {place} 开始"),
    "at": ("{what} at {place}", "在 {place} {what}"),
    "last_at": ("last at {place}", "最后在 {place}"),
    "order": ("Run {id} was '{order}'", "任务 {id} 是“{order}”"),
    "step": ("{what}", "{what}"),
    "earlier": ("{count} earlier steps", "之前还有 {count} 步"),
}
