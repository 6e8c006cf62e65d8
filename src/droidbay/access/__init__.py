"""Rights, requests, links, and what a player sees."""
