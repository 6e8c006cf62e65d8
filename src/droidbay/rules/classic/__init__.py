"""The OSR Library's droids for classic D&D."""
