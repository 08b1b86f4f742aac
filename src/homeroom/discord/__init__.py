"""The Discord bot: a second drawing of prompts, moves and the log. Only `running` may be imported without the extra."""
