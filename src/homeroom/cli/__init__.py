"""The `homeroom` command."""

from homeroom.cli.main import app

__all__ = ["app"]
