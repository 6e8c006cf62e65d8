"""Starting, queueing and running jobs on the clock."""
