"""The routes that a browser follows."""
