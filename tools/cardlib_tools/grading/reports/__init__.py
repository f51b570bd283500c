"""The pages and sheets that show the rows."""
