"""Reading the files and pasted text that users bring, and writing those that they take away."""
