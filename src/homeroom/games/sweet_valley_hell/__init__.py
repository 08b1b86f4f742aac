"""Sweet Valley Hell, by Beau Jágr Sheldon. Numbers such as S13 are those of content/rules.toml."""
