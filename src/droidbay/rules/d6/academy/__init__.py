"""Peter Walker's "Scholarly pursuits", and ordinary advancement for organics."""
