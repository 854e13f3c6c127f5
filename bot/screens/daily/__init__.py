"""The daily's own screens. While it is played it has the ordinary panel."""
