"""A term: its timetable, its deals, and a folder of printing for each meeting."""
