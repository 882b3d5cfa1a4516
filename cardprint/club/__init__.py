"""Running a club: names, score books, standings, seating and the club file."""
