"""The organiser's page. Like the command line, it only reads choices, calls the API and reports."""
