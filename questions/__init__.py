"""Questions, their revisions and states, and the reading of answers."""
