// The old names are defined beside the current ones.
