TITLE = "Start here"
GROUP = "First steps"
MINUTES = 15
