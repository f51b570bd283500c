"""Who the students are: their names, their ids, and the roster."""
