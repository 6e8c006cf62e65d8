"""What is rolled on the spot: checks, fights and devices."""
