"""The SQLite file: records, the journal, archives and backups."""
