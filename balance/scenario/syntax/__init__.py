"""From a file's bytes to typed values, whatever setting they are for."""
