"""Wounds and healing that a player gave a reason for, in any game."""

from rollbook.projections.story.facts import Kind

HURT = Kind("{who} took a wound{why:from}", "{who} {who:was|were} hurt{why:by}")
RECOVERED = Kind("{who} recovered {what}{why:from}")
