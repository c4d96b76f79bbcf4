import json
import signal
import subprocess
from dataclasses import replace
from types import SimpleNamespace

import pytest

from resume_ner import Tagger
from resume_ner.runtime.model_folder import ModelFolder
from resume_ner.tagging.lines import Lines
from resume_ner.tagging.scheme import Rules, Scheme
from resume_ner.writers.spans import bmes_lines
from tests.support import COMMAND, error, invoke, toy_examples, write_corpus

SMALL = ("--hidden-size", 16, "--learning-rate", 0.02)


@pytest.fixture
def arguments(tmp_path):
    train = write_corpus(tmp_path / "train.jsonl", toy_examples(120))
    dev = write_corpus(tmp_path / "dev.jsonl", toy_examples(20, seed=1))
    return ["train", "bilstm-crf", "--train", train, "--dev", dev, "-o", tmp_path / "model"]


def relabelled(examples):
    return [
        replace(e, spans=tuple(replace(s, label="职位") for s in e.spans if s.label == "POS"))
        for e in examples
    ]


def assert_learned(folder, examples):
    found = Tagger.load(folder).pipe(example.text for example in examples)
    assert list(map(tuple, found)) == [example.spans for example in examples]


def test_train_save_load_and_tag_with_rules_that_hold(arguments, write, tmp_path):
    rules = {"impossible": [["E-POS", "B-LOC"], ["START", "B-POS"]], "unique": {"E-LOC": "B-ORG"}}
    result = invoke(
        *arguments, *SMALL, "--epochs", 3, "--rules", write("r.json", json.dumps(rules))
    )
    assert (result.exit_code, result.stdout) == (0, "")
    assert "epoch 3" in result.stderr
    assert not list(tmp_path.glob("*checkpoint*"))
    assert_learned(tmp_path / "model", toy_examples(20, seed=2))

    folder = ModelFolder(tmp_path / "model")
    allowed = Scheme(folder.labels).allowed(Rules(**rules))
    assert ((folder.tensor("transitions") == -10000) == ~allowed).all()
    assert folder.meta["sources"] == [{"name": "train.jsonl"}]


def test_labels_come_from_the_data_in_either_format(write, tmp_path):
    examples = relabelled(toy_examples(120))
    first = write("a.bmes", "".join(bmes_lines(e.text, e.spans) for e in examples[:60]))
    second = write_corpus(tmp_path / "b.jsonl", examples[60:])
    output = tmp_path / "new" / "model"
    files = ["--train", first, second, "--dev", second, "-o", output]
    assert invoke("train", "bilstm-crf", *files, *SMALL, "--epochs", 2).exit_code == 0
    assert Tagger.load(output).labels == ("职位",)
    assert_learned(output, examples)
    assert "splitting needs" in error("split", "--model", output, first)


def test_fine_tuning_keeps_what_the_shipped_model_knew(arguments, tmp_path, tagger, sample_lines):
    assert invoke(*arguments, "--init", "tagger", "--epochs", 1).exit_code == 0
    assert_learned(tmp_path / "model", toy_examples(20, seed=2))
    assert Tagger.load(tmp_path / "model")(sample_lines[1]) == tagger(sample_lines[1])


def test_fine_tuning_to_other_labels(tmp_path):
    examples = relabelled(toy_examples(120))
    corpus = write_corpus(tmp_path / "a.jsonl", examples)
    files = ["--train", corpus, "--dev", corpus, "-o", tmp_path / "model"]
    assert invoke("train", "bilstm-crf", *files, "--init", "tagger", "--epochs", 3).exit_code == 0
    assert_learned(tmp_path / "model", examples)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_goes_on_with_resume(arguments, tmp_path, stop):
    endless = [*COMMAND, *map(str, [*arguments, *SMALL, "--epochs", 999, "--patience", 999])]
    with subprocess.Popen(endless, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("epoch 1:")
        process.send_signal(stop)
        assert "Traceback" not in process.stderr.read()
    assert not (tmp_path / "model").exists()

    assert "--resume" in error(*arguments, *SMALL)
    result = invoke(*arguments, *SMALL, "--epochs", 4, "--resume")
    assert result.exit_code == 0
    assert "epoch 1:" not in result.stderr
    assert_learned(tmp_path / "model", toy_examples(20, seed=2))


def test_training_again_keeps_the_users_own_files(arguments, tmp_path):
    invoke(*arguments, *SMALL, "--epochs", 1)
    (tmp_path / "model" / "README.md").write_text("mine")
    assert invoke(*arguments, *SMALL, "--epochs", 1, "--seed", 1).exit_code == 0
    assert ModelFolder(tmp_path / "model").meta["settings"]["training"]["seed"] == 1
    assert (tmp_path / "model" / "README.md").read_text() == "mine"


def test_a_folder_of_other_things_is_never_replaced(arguments, tmp_path):
    assert "not a model folder" in error(*arguments, "-o", tmp_path)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (
            '{"unique": {"E-ORG": "B-SUB"}}',
            "B-POS follows E-ORG, which the transition rules forbid",
        ),
        ('{"impossible": [["E-POS"]]}', "expected rules such as"),
        ('{"forbidden": []}', "expected rules such as"),
        ("{\n,", "line 2: not JSON"),
    ],
)
def test_wrong_rules_are_named(arguments, write, rules, cause):
    assert cause in error(*arguments, "--rules", write("rules.json", rules))


def test_a_dev_label_that_train_lacks_is_named(arguments, tmp_path):
    write_corpus(tmp_path / "dev.jsonl", relabelled(toy_examples(2)))
    assert "dev.jsonl, line 1: the label 职位" in error(*arguments)


@pytest.mark.parametrize(("engines", "chosen"), [(["qnnpack"], "qnnpack"), (["none"], "none")])
def test_a_teacher_is_quantised_only_where_torch_can(monkeypatch, engines, chosen):
    from resume_ner.training.tagger import bert

    backend = SimpleNamespace(engine="none", supported_engines=engines)
    monkeypatch.setattr(bert.torch.backends, "quantized", backend)
    assert (bert._has_quantised_engine(), backend.engine) == (chosen != "none", chosen)


def test_a_teacher_passes_on_what_only_the_unlabelled_text_has(arguments, tmp_path, write):
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = sorted({c for example in toy_examples(200) for c in example.text} | set("鑫淼"))
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    sizes = {
        "hidden_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "intermediate_size": 16,
    }
    # Many checkpoints are stored in half precision.
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).half().save_pretrained(tmp_path / "bert")
    BertTokenizer(vocab={token: row for row, token in enumerate(tokens)}).save_pretrained(
        tmp_path / "bert"
    )

    more = write("more.txt", "青川市鑫淼公司主任\n" * 2)
    result = invoke(
        *arguments, *SMALL, "--epochs", 2, "--teacher", tmp_path / "bert", "--unlabelled", more
    )
    assert result.exit_code == 0
    assert "teacher 3 of 3, epoch 2" in result.stderr
    assert_learned(tmp_path / "model", toy_examples(20, seed=2))
    assert Lines.of(["鑫淼"]).ngrams(2)[1] in ModelFolder(tmp_path / "model").tensor("bigrams")
    assert not list(tmp_path.glob("*checkpoint*"))
    assert "cannot be loaded as a BERT model" in error(*arguments, "--teacher", tmp_path)
