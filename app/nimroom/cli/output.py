"""Printing lines that may quote what someone typed."""

import click


def say(line: str, err: bool = False) -> None:
    """Escape codes and line breaks in it are shown as `?`, so that they can't work the terminal."""
    click.echo("".join(char if char.isprintable() else "?" for char in line), err=err)
