"""The pages and API routes of the D6 game. Their templates are in templates/d6."""
