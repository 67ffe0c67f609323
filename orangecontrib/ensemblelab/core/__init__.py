"""Arrays and data frames in and out. Imports neither Orange nor Qt."""
