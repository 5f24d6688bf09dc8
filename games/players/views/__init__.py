"""The pages about players."""
