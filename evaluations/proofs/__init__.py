"""Proofs in prose: steps, verifier models, people's marks, and trials of verifiers. See docs/proofs.md."""
