"""What the terminal game and the server share: running a table, with no input or output."""
