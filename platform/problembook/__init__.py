"""The site itself: settings, accounts, projects, markup and the command line."""
