"""The pages and API routes of the classic game. Their templates are in templates/classic."""
