"""Powers (S21 to S34). All are described in content/powers.toml, and those with numbers have a module here."""
