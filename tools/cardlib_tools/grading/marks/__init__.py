"""Working out each student's row from the stored facts. Nothing here runs students' code."""
