"""The campaign as the terminal and the pages use it: quote, run, undo, import and export."""
