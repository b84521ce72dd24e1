from reviews.models.findings import Finding, FindingQuerySet, Review, ScriptRun
from reviews.models.people import Comment, Conflict, Notice, PeerReview

__all__ = ["Comment", "Conflict", "Finding", "FindingQuerySet", "Notice", "PeerReview", "Review", "ScriptRun"]
