"""Playing a recorded hand on the engine, with its unknown cards and its card room's rules."""
