"""Marc Philips's "Improving Droids"."""
