"""resume-ner evaluate"""

from collections.abc import Iterable
from typing import Any

import click

from resume_ner.cli.options import choose_output, encoding_option, output_options

_FORMATS = ("text", "json")
_Evaluation = tuple[dict[str, Any], Iterable[str]]


@click.command()
@click.argument("file")
@output_options(_FORMATS)
@click.option("--model", metavar="DIR", help="A model folder.  [default: the shipped one]")
@encoding_option
@click.option("--errors", is_flag=True, help="List the lines that are wrong.")
def evaluate(
    file: str,
    output: str | None,
    output_format: str | None,
    model: str | None,
    encoding: str | None,
    errors: bool,
) -> None:
    """Score a tagger or a matcher on FILE.

    For a tagger, FILE is JSON Lines of text and spans, or CoNLL columns. For a matcher it is JSON
    Lines or a table of posting, resume and label.
    """
    from resume_ner.runtime.model_folder import ModelFolder
    from resume_ner.training.matcher.applications import holds_applications
    from resume_ner.writers.output import open_output, write_json_lines, write_text_lines

    output, output_format = choose_output(
        output, output_format, _FORMATS, [file, *filter(None, [model])]
    )
    is_matcher = (model and ModelFolder(model).kind == "apjfnn") or holds_applications(
        file, encoding
    )
    result, lines = (_matcher if is_matcher else _tagger)(file, model, encoding, errors)
    with open_output(output) as stream:
        if output_format == "text":
            write_text_lines(lines, stream)
        else:
            write_json_lines([result], stream)


def _tagger(file: str, model: str | None, encoding: str | None, errors: bool) -> _Evaluation:
    from resume_ner.tagging.tagger import Tagger
    from resume_ner.training.tagger import evaluation
    from resume_ner.training.tagger.corpus_files import read_corpus
    from resume_ner.writers.scores import evaluation_lines

    result = evaluation.evaluate(Tagger.load(model), read_corpus(file, encoding), errors)
    return result, evaluation_lines(result)


def _matcher(file: str, model: str | None, encoding: str | None, errors: bool) -> _Evaluation:
    from resume_ner.matching.model import FitModel
    from resume_ner.training.matcher.applications import read_applications
    from resume_ner.training.matcher.evaluation import evaluate_matcher
    from resume_ner.writers.matching_scores import evaluation_lines

    result = evaluate_matcher(FitModel.load(model), read_applications([file], encoding), errors)
    return result, evaluation_lines(result)
