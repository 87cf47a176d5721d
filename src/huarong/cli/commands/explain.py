"""`huarong explain`: the glossary."""

from textwrap import fill

import click

from huarong.cli.options import json_option
from huarong.cli.output import print_json, say, screen_width
from huarong.puzzle import choose
from huarong.render.glossary import HEURISTICS, TERMS


@click.command("explain")
@click.argument("words", metavar="[WORD]...", nargs=-1)
@json_option
def explain_command(words: tuple[str, ...], as_json: bool) -> None:
    """Explain a built-in heuristic, or a term of the lab. With no WORD, explain them all.

    \b
    Examples:
      huarong explain corridor
      huarong explain admissible consistent
    """
    glossary = TERMS | HEURISTICS
    chosen = [choose("word", word, glossary) for word in words] or glossary
    if as_json:
        return print_json({word: glossary[word] for word in chosen})
    for word in chosen:
        say(fill(f"{word}: {glossary[word]}", min(screen_width(), 100), subsequent_indent="    "))
    return None
