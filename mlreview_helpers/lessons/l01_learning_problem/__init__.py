TITLE = "The learning problem"
GROUP = "First steps"
