"""The handout and the slides: static pages, in which a short script replays what Python drew."""
