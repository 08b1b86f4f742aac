"""Making, changing and retiring characters."""
