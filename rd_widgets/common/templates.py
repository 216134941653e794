"""HTML from Jinja templates, which lie beside the code that fills them in.

An `.html` file is a document. A `.jinja` file holds the macros of the module with the same name.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from jinja2.ext import Extension
from markupsafe import Markup

from rd_widgets.common.markup import html
from rd_widgets.common.text import Message

_COMPILED = Path(__file__).with_name("__pycache__")


def templates_of(package: str, **names: object) -> jinja2.Environment:
    """A package's templates. They escape all but `Markup`, and can use `say` and these `names`."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(package, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=html,  # a message's arguments may be `Markup`, and None adds nothing
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        extensions=[_JoinedLines],
        bytecode_cache=_CompiledTemplates(),
    )
    environment.globals.update(names, say=lambda id, **arguments: html(Message(id, **arguments)))
    return environment


class Macros:
    """`Macros(__name__)` has a function for each macro of a module. They compile on first use."""

    def __init__(self, module: str, /, **names: object) -> None:
        self._package, _, self._stem = module.rpartition(".")
        self._names = names

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro: Callable[..., Markup] = getattr(self._compiled, name)
        return macro

    @cached_property
    def _compiled(self) -> object:
        return templates_of(self._package, **self._names).get_template(f"{self._stem}.jinja").module


class _CompiledTemplates(jinja2.BytecodeCache):
    """Compiling would delay each kernel's first widget. Jinja's own cache fails if read-only."""

    def get_source_checksum(self, source: str) -> str:
        # The settings in this file shape the compiled code too.
        return super().get_source_checksum(source + Path(__file__).read_text(encoding="utf-8"))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(Exception):  # it is missing, or another kernel has half written it
            bucket.bytecode_from_string(self._path(bucket).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            _COMPILED.mkdir(exist_ok=True)
            self._path(bucket).write_bytes(bucket.bytecode_to_string())

    def _path(self, bucket: Bucket) -> Path:
        return _COMPILED / f"{bucket.key}.template"


class _JoinedLines(Extension):
    """In a `.jinja` file a line break between two tags adds nothing. As a space it would show."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        if name and name.endswith(".jinja"):
            # A comment keeps the line numbers of errors right.
            return re.sub(r"(?<=[>}])\n\s*(?=[<{])", r"{#\g<0>#}", source)
        return source
