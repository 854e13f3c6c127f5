"""The table in a browser: a second front end, which is given the same application as chat."""
