"""One reader for every game's character sheets, in three stages.

Layout (`lines`, `cells`, `nested`, `actor`) finds labelled values, with their section and owner.
`understanding` gives them meaning by a game's `Vocabulary`. The game then makes its requests.
"""
