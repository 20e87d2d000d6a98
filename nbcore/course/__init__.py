"""What runs outside a notebook: the command line, the handout and the server extension."""
