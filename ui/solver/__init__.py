"""The solver: paint a position, and see the coach’s plan."""
