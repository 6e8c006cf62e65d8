"""What an action is, and how it is quoted."""
