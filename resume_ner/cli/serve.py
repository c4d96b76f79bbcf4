"""resume-ner serve"""

import threading
from contextlib import suppress

import click

from resume_ner.cli.options import lexicon_option, model_option, ranks_option
from resume_ner.pipeline import Pipeline

_SHORTEST_TOKEN = 8


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any other needs --token.")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=8000,
    show_default=True,
    metavar="N",
    help="0 takes a free one.",
)
@click.option(
    "--token",
    envvar="RESUME_NER_TOKEN",
    show_envvar=True,
    help="A secret that callers must send as a bearer token.",
)
@click.option("--no-open", is_flag=True, help="Do not open the page in a browser.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="How many cores to use.",
)
@model_option
@click.option("--matcher", metavar="DIR", help="A matcher's folder.  [default: the shipped one]")
@lexicon_option
@ranks_option
def serve(
    host: str,
    port: int,
    token: str | None,
    no_open: bool,
    workers: int,
    model: str | None,
    matcher: str | None,
    lexicon: str | None,
    ranks: str | None,
) -> None:
    """Start the HTTP API and the recruiter's web page.

    The models are loaded once, and no resume is kept.
    """
    import webbrowser

    from resume_ner.bulk.parcels import Setup
    from resume_ner.readers.short_forms import read_short_forms
    from resume_ner.server import app
    from resume_ner.server.guard import is_loopback

    if not token and not is_loopback(host):
        raise click.UsageError(
            f"others can reach --host {host}, so it needs a token: "
            "set RESUME_NER_TOKEN or give --token, and put TLS before it"
        )
    if token and (len(token) < _SHORTEST_TOKEN or not (token.isascii() and token.isprintable())):
        raise click.UsageError(f"the token must be {_SHORTEST_TOKEN} or more ASCII characters")

    def ready(port: int) -> None:
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        url = f"http://{f'[{name}]' if ':' in name else name}:{port}/"
        click.echo(f"Serving on {url}  (Ctrl-C stops it)", err=True)
        if not no_open:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    short_forms = read_short_forms(lexicon) if lexicon else {}
    setup = Setup(model, "cpu", short_forms, matcher, Pipeline(ranks=ranks).stages.ranks)
    with suppress(KeyboardInterrupt):
        app.serve(setup, workers, host, port, token, ready)
