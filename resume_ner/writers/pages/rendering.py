"""Templates made into pages. Whatever a template is given stays text."""

import base64
import hashlib
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import orjson
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

_BOTH = Markup('<span class="zh">{}</span><span class="en" lang="en">{}</span>')


@dataclass(frozen=True)
class Words:
    """A page holds both, and its style shows one, so the choice needs no script."""

    zh: str
    en: str

    def __html__(self) -> Markup:
        return Markup.escape(self.zh) if self.zh == self.en else _BOTH.format(self.zh, self.en)

    def __add__(self, other: "Words | str") -> "Words":
        other = Words(other, other) if isinstance(other, str) else other
        return Words(self.zh + other.zh, self.en + other.en)


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))


def word(group: str, key: str, *values: object) -> Words:
    """From words.toml, with `values` in its gaps. A key that it lacks stands for itself."""
    pair = table("words")[group].get(key)
    return Words(*(text.format(*values) for text in pair)) if pair else Words(key, key)


class Templates:
    """Those of a package, over the shared ones."""

    def __init__(self, package: str = __package__, **helpers: Any) -> None:
        self._loader = ChoiceLoader([PackageLoader(own, "") for own in (package, __package__)])
        self._environment = Environment(
            loader=self._loader,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.globals.update(say=Words, word=word, **helpers)

    def part(self, name: str, **values: Any) -> str:
        return self._environment.get_template(name).render(values)

    def page(
        self, name: str, styles: Sequence[str], scripts: Sequence[str] = (), **values: Any
    ) -> Iterator[str]:
        """One file, which may load nothing, and may run no script but its own."""
        script = self._joined(["common.js", *scripts]) if scripts else ""
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        return self._environment.get_template(name).generate(
            values,
            style=Markup(self._joined(["base.css", *styles])),
            script=Markup(script),
            script_source=f"sha256-{digest}" if script else "none",
        )

    def _joined(self, names: Sequence[str]) -> str:
        return "\n".join(self._loader.get_source(self._environment, name)[0] for name in names)


def embedded(data: object) -> Markup:
    """As JSON with no "<" in it, so that no name can end the element that holds it."""
    return Markup(orjson.dumps(data).decode().replace("<", "\\u003c"))
