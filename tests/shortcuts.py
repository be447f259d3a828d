"""Work that would be the same in every test, and so is done once, late or never."""

from functools import cache

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule


def share_compiled_templates(patch, folder):
    folder.mkdir(exist_ok=True)
    patch.setattr(Flask, "jinja_options", {"bytecode_cache": FileSystemBytecodeCache(folder)})


def compile_routes_when_used(patch):
    """Werkzeug compiles two functions for `url_for` per route, which is most of building an app."""
    if not (compile_now := getattr(Rule, "_compile_builder", None)):
        return

    def compile_later(rule, *how):
        builder = cache(lambda: compile_now(rule, *how))
        return lambda rule, /, **values: builder()(rule, **values)

    patch.setattr(Rule, "_compile_builder", compile_later)


def do_not_wait_for_the_disk(patch):
    """Only a power cut could tell. Servers in other processes sync as they always do."""
    patch.setattr(
        "casino_web.web.store.database.sync_in_full",
        lambda connection: connection.execute("PRAGMA synchronous = OFF"),
    )
