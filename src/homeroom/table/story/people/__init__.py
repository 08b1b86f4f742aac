"""The cast: who is in the scene, what they are called and look like, and what becomes of them."""
