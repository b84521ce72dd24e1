"""What leaves a project: exports, releases and their public pages."""
