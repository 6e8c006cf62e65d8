"""Stat blocks written for the tests."""

ASTROMECH = """R2-Q9
Type: Industrial Automaton R2 Astromech Droid
DEXTERITY 1D
KNOWLEDGE 1D
MECHANICAL 2D
Astrogation 5D, starfighter piloting 3D
PERCEPTION 1D
STRENGTH 1D
TECHNICAL 2D
Computer programming/repair 4D
Equipped With:
• A dented dome
• Cutting torch (3D damage)
Move: 5
Cost: 4,500
"""

MECHANIC = """Arnold
Type: Kid
DEXTERITY 3D+2
Dodge 5D+2
KNOWLEDGE 2D+2
MECHANICAL 3D
PERCEPTION 3D+2
STRENGTH 2D+1
TECHNICAL 2D+2
Droid programming/repair 2D+2
Force Points: 1
Character Points: 5
Move: 10
"""

THE_OTHERS = """Vaurianne
Type: Smuggler
DEXTERITY 3D+1
KNOWLEDGE 2D+1
MECHANICAL 3D+2
Starship piloting 6D+1
PERCEPTION 3D
STRENGTH 3D
TECHNICAL 2D+2
Droid programming/repair 3D+2
Force Points: 1
Character Points: 5
Move: 10

Sara
Type: Young senatorial
DEXTERITY 3D
KNOWLEDGE 4D
MECHANICAL 2D+2
PERCEPTION 2D
Command 2D+1
STRENGTH 3D
TECHNICAL 2D
Character Points: 3
Move: 10

Musel
Type: Sullustan scout
DEXTERITY 3D
KNOWLEDGE 2D
MECHANICAL 4D
PERCEPTION 3D
STRENGTH 3D
TECHNICAL 3D
Droid programming 3D+2
Move: 10

TC-4
Type: Cybot Galactica protocol droid
DEXTERITY 1D
KNOWLEDGE 3D
Cultures 6D, languages 10D
MECHANICAL 1D
PERCEPTION 1D
STRENGTH 1D
TECHNICAL 1D
Move: 8
Cost: 3,000
"""
