"""The model's words on their way to the owner."""

import re
import unicodedata

from pydantic_core import from_json

from aiplayer.planning.plans import object_in

MOST_CHARACTERS = 200

_DID = (
    "done|finished|completed?|delivered|crafted|made|mined|built|placed|got|gotten|gathered|given"
    "|gave|collected|smelted|cooked|brought|handed|fetched|killed|teleported|put|stored|chopped"
    "|obtained|sent|added|dropped|spawned|summoned|switched|changed|granted|prepared|dug|threw"
)
# Only the critic reports work as done, and only a plan starts any.
_CLAIM = re.compile(
    rf"\b(i|we)('?ve| have| had|'?m| am)?( just| already| now| all| also| successfully)* ({_DID})\b"
    rf"|(^|[.!?,:;-] ?)(all |just |already )?({_DID}|success\w*|enjoy (your|the))\b"
    rf"|\b(has|have) been( \w+ly)? ({_DID})\b|\b(successfully|accomplished|all set|all yours)\b"
    r"|\b(task|job|order|work|mission|it|that|everything)('?s| is| was)?( all| now)? "
    r"(done|complete|completed|finished|fulfilled)\b"
    r"|\b(is|are|was|were)( all| now| already)? (ready|done|delivered|finished|yours)\b"
    r"|\b(here|there)('?s| is| are) your\b|\b(here|there) (you (go|are)|they are|it is)\b"
    r"|\byou (now (have|own)|are now|'re now)\b|\b(in|check) your (inventory|backpack)\b"
    r"|\b(on my way|on it|right away|coming (right )?up)\b"
    r"|\bi('?ll| will)( go)?( and)? (get|make|craft|mine|bring|fetch|build|go|start)\b"
    r"|[已己]经?.{0,12}(完成|[做挖弄备盖放烧建造][好到完进]|交|给|送|放|传送|切换|到手|获得|拿到|合成)"
    r"|[做挖弄备盖放烧建造砍办][好完到][了啦咯]|完成[了啦]|任务完成|搞定|大功告成|到手|给你[了啦]"
    r"|给你[带拿送]来|这是你要?的|请查收|拿去|收好|成功|我(这就|马上|现在就?)去|[✅✔☑✓]"
)
_COMMAND = re.compile(r"(?<![a-z0-9])/ ?[a-z]", re.IGNORECASE)
_UNFINISHED_WORD = re.compile(r"[!-~]+$")


def tidied(words: str) -> str:
    """One line of at most MOST_CHARACTERS."""
    shown = (char if char.isprintable() else " " * char.isspace() for char in words)
    line = " ".join(re.sub("§.?", "", "".join(shown)).split())
    return line if len(line) <= MOST_CHARACTERS else line[: MOST_CHARACTERS - 1] + "…"


def fault_in(line: str) -> str | None:
    """Why tidied words are not to be passed on, if they are not."""
    plain = unicodedata.normalize("NFKC", line).lower().replace("’", "'")
    if not any(char.isalnum() for char in plain):
        return "say is empty"
    if _COMMAND.search(plain):
        return "say holds a command"
    return "say claims or promises work; only a plan does work" if _CLAIM.search(plain) else None


def said_in(reply: str) -> str:
    """The words of a reply to a question, tidied; empty if it has none."""
    words = object_in(reply).get("say")
    return tidied(words) if isinstance(words, str) else ""


def said_so_far(reply: str) -> str:
    """The words of an unfinished reply that can be shown already."""
    try:
        fields = from_json(reply[max(0, reply.find("{")) :], allow_partial="trailing-strings")
    except ValueError:
        return ""
    if not isinstance(fields, dict) or fields.get("kind") == "plan":
        return ""
    words = fields.get("say")
    # Half a word may be half a secret, which scrubbing cannot know yet.
    line = tidied(_UNFINISHED_WORD.sub("", words)) if isinstance(words, str) else ""
    return "" if fault_in(line) else line
