"""The searches, one to a file. `solver` picks one and turns its path into a Result."""
