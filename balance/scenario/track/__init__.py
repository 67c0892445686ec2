"""What only a track race needs of the reader."""
