"""The SVG icons of the category and the widgets."""
