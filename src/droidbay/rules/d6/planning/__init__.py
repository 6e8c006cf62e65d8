"""Every way to a set of D6 goals, for the planner to choose from."""
