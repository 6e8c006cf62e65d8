"""The command line's part of the D6 game."""
