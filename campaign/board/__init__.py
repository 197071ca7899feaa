"""Hex coordinates and labels, the networkx board, and its arrays."""
