"""One family of losses a file, with its constants."""
