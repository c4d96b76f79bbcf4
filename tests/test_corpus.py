import pytest

from resume_ner.errors import InputError
from resume_ner.training.tagger.corpus_files import read_corpus
from tests.support import marked


def columns(text, tags, between=" "):
    return "".join(f"{c}{between}{tag}\n" for c, tag in zip(text, tags.split(), strict=True))


def read(path):
    return [marked(example.text, example.spans) for example in read_corpus(str(path))]


@pytest.mark.parametrize("between", [" ", "\t", "\tNN\t"])
@pytest.mark.parametrize(
    "tags",
    [
        "O S-LOC B-ORG M-ORG E-ORG O B-POS E-POS",
        "O S-LOC B-ORG I-ORG E-ORG O B-POS E-POS",
        "O B-LOC B-ORG I-ORG I-ORG O B-POS I-POS",
    ],
)
def test_column_schemes_give_the_same_spans(write, tags, between):
    sentence = columns("任市统计局 局长", tags, " " if "NN" in between else between)
    other = columns("科员", "B-POS " + tags.split()[-1], between)
    path = write("a.conll", f"-DOCSTART- O\n\n{sentence}\n\n{other}".replace("\n", "\r\n"), "gbk")
    assert read(path) == ["任«L市»«O统计局» «P局长»", "«P科员»"]


def test_a_sentence_break_inside_a_span_is_closed_up(write):
    path = write("a.bmes", columns("统计", "B-ORG M-ORG") + "\n" + columns("局", "E-ORG"))
    assert read(path) == ["«O统计局»"]


def spans(*items):
    return '{"text": "科员", "spans": []}\n{"text": "统计局", "spans": [%s]}' % ",".join(items)  # noqa: UP031


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the corpus is empty"),
        ("统 B-ORG\n计\n", "line 2: expected a character and a tag"),
        ("统 B-ORG\n计 X-ORG\n", "line 2: expected a character and a tag"),
        ("统 O\n计 M-ORG\n局 E-ORG\n", "line 2: M-ORG follows no B-ORG"),
        ("统 B-ORG\n计 E-POS\n", "line 2: E-POS follows no B-POS"),
        ("统 B-ORG\n计 M-ORG\n局 O\n", "line 3: the ORG span has no E-ORG"),
        ('{"text": "科员"}', 'line 1: no "spans" list'),
        ('{"spans": []}', 'line 1: no "text"'),
        (spans('{"start": 0, "end": 4, "label": "ORG"}'), "line 2: span 1 runs from 0 to 4"),
        (spans('{"start": "0", "end": 3, "label": "ORG"}'), "line 2: span 1 needs whole numbers"),
        (spans('{"start": 0, "end": 2, "label": "ORG", "text": "统计局"}'), "exclusive"),
        (
            spans('{"start": 0, "end": 2, "label": "A"}', '{"start": 1, "end": 3, "label": "B"}'),
            "line 2: the spans '统计' and '计局' overlap",
        ),
    ],
)
def test_a_wrong_line_is_named(write, content, cause):
    with pytest.raises(InputError, match=r"train\.txt") as caught:
        read(write("train.txt", content))
    assert cause in str(caught.value)
