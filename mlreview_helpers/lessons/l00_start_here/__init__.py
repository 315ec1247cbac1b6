TITLE = "Start here"
GROUP = "First steps"
