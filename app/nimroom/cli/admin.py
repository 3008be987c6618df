"""`nimroom password`, `nimroom backup` and `nimroom restore`."""

from contextlib import closing
from pathlib import Path

import click

from nimroom.cli.options import data_dir_option
from nimroom.settings import load_settings


def _records(count: int) -> str:
    return "1 record" if count == 1 else f"{count:,} records"


@click.command()
@data_dir_option
@click.option("--ask", is_flag=True, help="Type a password, in place of being given one.")
def password(data_dir: str | None, ask: bool) -> None:
    """Set a new teacher password for the site's owner, and sign them out everywhere."""
    from nimroom.actions.teacher import make_password, set_password
    from nimroom.store.schema import open_database

    settings = load_settings(data_dir=data_dir)
    if settings.teacher_password:
        raise click.UsageError(
            "NIMROOM_TEACHER_PASSWORD is set. Change that, and restart the site."
        )
    with closing(open_database(settings)) as database:
        chosen = (
            click.prompt("New password", hide_input=True, confirmation_prompt=True)
            if ask
            else make_password()
        )
        if not chosen.strip():
            raise click.UsageError("The password can't be blank.")
        set_password(database, chosen)
    click.echo("The teacher password is changed." if ask else f"Teacher password: {chosen}")


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: str | None) -> None:
    """Save all stored data to FILE. The site can keep serving."""
    from nimroom.store.backup import back_up
    from nimroom.store.database import Database

    with closing(Database.from_settings(load_settings(data_dir=data_dir))) as database:
        try:
            count = back_up(database, file)
        except OSError as error:
            raise click.ClickException(f"Can't write {file}: {error.strerror}.") from None
    click.echo(f"Saved {_records(count)} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_dir_option
@click.option("--force", is_flag=True, help="Replace the data that the site already has.")
def restore(file: Path, data_dir: str | None, force: bool) -> None:
    """Check the backup in FILE, then load it. Stop the site first."""
    from nimroom.store.restore import checked, replace_all
    from nimroom.store.schema import open_database

    settings = load_settings(data_dir=data_dir)
    try:
        with checked(file) as source, closing(open_database(settings)) as database:
            count = replace_all(source, database, overwrite=force)
    except OSError as error:
        raise click.ClickException(f"Can't read {file}: {error.strerror}.") from None
    click.echo(f"Restored {_records(count)} from {file}.")
