"""Practice questions on the techniques of Hearts. They are worded in the template `questions`."""
