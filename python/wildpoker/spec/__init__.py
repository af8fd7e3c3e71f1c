"""A game as data: its fields, its contests, its plan for Rust, and why it may be refused."""
