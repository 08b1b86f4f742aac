"""Reading TOML, and the forms that sheets and rulebooks take."""
