"""An expert Solitaire player who remembers every card that has been face up, and knows no other."""
