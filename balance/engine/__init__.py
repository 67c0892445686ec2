"""Plays games: compiled or interpreted, on lanes or one at a time, on threads or a cluster."""
