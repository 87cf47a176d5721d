"""Boards and solutions as terminal text, SVG, PNG and GIF."""
