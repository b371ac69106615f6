"""What a render's files hold: their names, layers and guides. Nothing here denoises."""
