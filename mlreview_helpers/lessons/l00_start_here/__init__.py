TITLE = "Start here"
ABOUT = "A first slider, a first exercise, the map, the notation"
GROUP = "First steps"
MINUTES = 15
