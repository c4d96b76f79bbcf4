"""resume-ner evaluate"""

import click

from resume_ner.cli.options import choose_output, encoding_option, model_option, output_options

_FORMATS = ("text", "json")


@click.command()
@click.argument("file")
@output_options(_FORMATS)
@model_option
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
    """Score a tagger on FILE: JSON Lines of text and spans, or CoNLL columns."""
    from resume_ner.io.corpus import read_corpus
    from resume_ner.io.output import open_output, write_json_lines, write_text_lines
    from resume_ner.report.scores import evaluation_lines
    from resume_ner.tagging.tagger import Tagger
    from resume_ner.training import evaluation

    output, output_format = choose_output(output, output_format, _FORMATS, [file])
    result = evaluation.evaluate(Tagger.load(model), read_corpus(file, encoding), errors)
    with open_output(output) as stream:
        if output_format == "text":
            write_text_lines(evaluation_lines(result), stream)
        else:
            write_json_lines([result], stream)
