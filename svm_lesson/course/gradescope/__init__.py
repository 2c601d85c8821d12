"""Gradescope: the autograder that runs there, the zip that carries it, and the class's export."""
