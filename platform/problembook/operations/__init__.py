"""What keeps a site running: its schema, its locks, its health, and the doctor."""
