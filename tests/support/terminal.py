from typer.testing import CliRunner

from homeroom.cli import app


def homeroom(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])
