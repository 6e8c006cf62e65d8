"""The D6 game: characters, skills and the one skill check, with the workshop built on them."""
