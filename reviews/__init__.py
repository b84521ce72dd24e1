"""AI review, findings and the organiser's decisions."""
