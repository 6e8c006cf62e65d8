"""Getting droids and parts, and the jobs done on them."""
