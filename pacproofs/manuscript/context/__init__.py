"""What is in force at each point of a manuscript, and which of it bears on a step."""
