"""What a teacher does to a class, and how pupils join and leave it."""
