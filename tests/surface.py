"""What a program can rely on: names, arguments, flags, JSON keys and CSV columns."""

import inspect
import tempfile
from pathlib import Path

import resume_ner
from resume_ner.cli.main import cli
from tests.conftest import ROOT
from tests.support import invoke, records

_DATA = ROOT / "data"
_COMMANDS = {
    "tag": ("tag", _DATA / "sample.txt", "--confidence"),
    "split": ("split", _DATA / "sample.txt"),
    "parse": ("parse", _DATA / "resumes"),
    "fit": ("fit", _DATA / "job.txt", _DATA / "resumes", "--explain"),
    "tree": ("tree", _DATA / "careers.jsonl"),
}


def _arguments(function):
    """In order. A star marks one that is given by name alone, and a ? one that has a default."""
    return [
        "*" * (p.kind in (p.KEYWORD_ONLY, p.VAR_POSITIONAL))
        + p.name
        + "?" * (p.default is not p.empty)
        for p in inspect.signature(function).parameters.values()
    ]


def _names():
    for name in resume_ner.__all__:
        thing = getattr(resume_ner, name)
        yield name, [] if name in ("ResumeNerError", "Tagger", "Matcher") else _arguments(thing)
        for method, member in inspect.getmembers(thing, inspect.isroutine):
            if inspect.isclass(thing) and method in vars(thing) and not method.startswith("_"):
                yield f"{name}.{method}", _arguments(member)


def _flags(command, name):
    flags = {flag for option in command.params for flag in option.opts}
    choices = {f"{o.opts[-1]}={c}" for o in command.params for c in getattr(o.type, "choices", ())}
    yield name, sorted(flags | choices)
    for inner, subcommand in getattr(command, "commands", {}).items():
        yield from _flags(subcommand, f"{name} {inner}")


def _keys(value, path=""):
    if isinstance(value, list):
        return {key for item in value for key in _keys(item, path)}
    items = value.items() if isinstance(value, dict) else ()
    inner = (_keys(item, path if key == "children" else f"{path}{key}.") for key, item in items)
    return {path + key for key, _ in items}.union(*inner)


def _columns(name, arguments):
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch, "table.csv")
        invoke(*arguments, "--edges" if name == "tree" else "-o", table)
        return table.read_text("utf-8-sig").splitlines()[0].split(",")


def surface():
    return {
        "names": dict(_names()),
        "flags": dict(_flags(cli, "resume-ner")),
        "keys": {name: sorted(_keys(records(*run))) for name, run in _COMMANDS.items()},
        "columns": {name: _columns(name, run) for name, run in _COMMANDS.items()},
    }
