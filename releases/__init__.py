"""What leaves a project: exports."""
