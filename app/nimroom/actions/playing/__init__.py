"""What a player does, wherever the game is kept."""
