"""The HiBRiD engine. It plays any genre file, and starts with Vitality is Bizaare. V18 and the like are its rules."""
