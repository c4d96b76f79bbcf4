"""A user's own tables of ranks and sectors: a TOML file in the shape of knowledge/ranks.toml."""

import tomllib
from typing import Any

from resume_ner.errors import InputError
from resume_ner.readers.text import read_lines


def read_rank_tables(path: str) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(line for _, line in read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path}: {error}; write a section such as [bodies], and under it lines such as "
            '"正厅级" = "云杉集团 岚山学院", with the quotes'
        ) from None
