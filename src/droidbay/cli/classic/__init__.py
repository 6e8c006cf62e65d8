"""The command line's part of the classic game."""
