"""The HTTP API and the page that uses it. Both only call the library."""
