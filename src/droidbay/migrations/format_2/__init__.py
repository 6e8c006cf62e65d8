"""Format 2: a job's answers are keyed by step, and whatever can be secret says whom it involves."""
