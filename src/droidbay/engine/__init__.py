"""The pure core that the rulesets share."""
