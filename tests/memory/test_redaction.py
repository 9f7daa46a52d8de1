import pytest

from aiplayer.memory.redaction import Redactor


@pytest.mark.parametrize(
    ("secret", "text"),
    [
        ("open\\sesame", r"say Open\Sesame now"),
        ("open\\sesame", r"say open\\sesame now"),
        ('a"b', r"say a\"b now"),
        ("芝麻", r"say \u829d\u9ebb now"),
    ],
)
def test_a_secret_is_masked_with_or_without_escapes(secret, text):
    assert Redactor([secret]).text(text) == "say *** now"


def test_a_secret_that_begins_with_another_is_masked_whole():
    assert Redactor(["", "hunter", "hunter22"]).data({"a": ["hunter22", 7]}) == {"a": ["***", 7]}
