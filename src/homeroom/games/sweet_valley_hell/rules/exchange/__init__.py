"""A Fight or Sosh exchange, from laying out to the last hit."""
